"""The first screen."""

from functools import partial

from monopoly_panel.models.model import shown
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.storage.room_store import Json
from monopoly_panel.text.names import TOKENS
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.home.my_games import Cards, detail_of, title_of
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.online.listed import rejoin
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.shell.preferences import Preferences
from monopoly_panel.ui.visit import Visit

MAX_REJOINS = 3  # Play online lists them all


class Home(Screen):
    seats: list[Json] = shown("The rooms in which this visitor has a seat.", ())

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, address={"screen": "home"})
        say = self.say
        self._play = Choices(css_classes=["large"])
        self._rooms = Choices(css_classes=["panel"])
        others = {
            "rules": say("How to Play"),
            "saves": say("Saved games"),
            "editor": say("Board editor"),
            "made_by": say("Made By"),
        }
        self.layout = box(
            "page narrow",
            html(render("hero", say, tokens=list(TOKENS))),
            self._rooms,
            self._play,
            box(
                "pair",
                button(say("Play online"), partial(visit.go_to, {"screen": "online"}), "large"),
                button(say("Learn"), self.link("course"), "large"),
            ),
            button(say("Teach a class"), partial(visit.go_to, {"screen": "teach"})),
            box("pair", *(button(label, self.link(screen)) for screen, label in others.items())),
            Preferences(visit),
        )
        self.listing = visit.library and self.adopt(Cards(visit, visit.library.games))
        self.follow(self._draw_ways_in, *([self.listing.param.cards] if self.listing else []))

    def open(self, host: Host) -> None:
        super().open(host)
        # Entering a room stores a name. Without one, there is no need to wake the database.
        if host.served and self.visit.remembered("name"):
            host.run(self._find_seats)

    async def _find_seats(self) -> None:
        self.publish(seats=await (await shared_hub()).seats_of(self.visit.key))

    @follows("seats")
    def _draw_seats(self) -> None:
        rooms = [it for it in self.seats if not it.get("over")][:MAX_REJOINS]
        self._rooms.offer(rejoin(self.visit, it) for it in rooms)
        self._rooms.visible = bool(rooms)

    def _draw_ways_in(self) -> None:
        say, library, ways = self.say, self.visit.library, []
        if library and self.listing and (card := library.game_to_continue(self.listing.cards)):
            note = f"{title_of(say, card)} · {detail_of(say, card)}"
            go_on = partial(self.visit.go_to, {"game": card.id})
            ways.append(Choice(say("Continue"), go_on, style="primary noted", note=note))
        here = Choice(say("Play here"), self.link("lobby"), style="" if ways else "primary")
        self._play.offer([*ways, here])


class MadeBy(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, address={"screen": "made_by"})
        credits_ = html(render("made_by", self.say), "panel")
        self.layout = box("page narrow", self.heading(self.say("Made By")), credits_)
