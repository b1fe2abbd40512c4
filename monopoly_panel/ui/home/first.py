"""The first screen, and the two that are only words."""

from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.storage.games import SaveSummary
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.joining import has_things
from monopoly_panel.storage.library import LOCAL_USER
from monopoly_panel.text.names import TOKENS
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Preferences
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.home.my_games import detail_of, title_of
from monopoly_panel.ui.hosting.served import server_hub
from monopoly_panel.ui.online.room_rows import rejoin
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit

MAX_REJOINS = 3  # Play online lists them all


class HomeScreen(Screen):
    unfinished = param.ClassSelector(class_=SaveSummary, doc="The game that Continue opens.")
    rooms = param.List(item_type=dict, doc="The running rooms in which they have a seat.")
    is_at_risk = param.Boolean(doc="Whether they have things that their browser may clear.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.poll()
        if self.page.served:
            self.page.compute(self._find_rooms, lambda rooms: self.publish(rooms=rooms))

    def __panel__(self) -> Viewable:
        say, visit = self.say, self.visit
        others = {
            "rules": say("How to Play"),
            "saves": say("Saved games"),
            "editor": say("Board editor"),
            "made_by": say("Made By"),
        }
        return box(
            "page narrow",
            html(markup.render("hero", say, tokens=list(TOKENS))),
            Choices(self._rejoin_buttons, "panel", visible=self.param.rooms.rx.bool()),
            Choices(self._play_buttons, "large"),
            *self._learn_and_online(),
            box("pair", *(button(label, self.link(route)) for route, label in others.items())),
            *([button(say("Use another device"), self.link("devices"))] * self.page.served),
            *([self._storage_warning()] if self.page.has_address and not self.page.served else []),
            Preferences(say, visit.prefer),
        )

    def _learn_and_online(self) -> list[Viewable]:
        say, learn = self.say, button(self.say("Learn"), self.link("course"), "large")
        if not self.page.offers_online:
            return [learn]
        online, teach = (
            partial(self.visit.go_to_address, {"screen": name}) for name in ("online", "teach")
        )
        return [
            box("pair", button(say("Play online"), online, "large"), learn),
            button(say("Teach a class"), teach),
        ]

    def _storage_warning(self) -> Viewable:
        words = self.say(
            "This browser may clear your games, boards and progress. Adding the game to your home"
            " screen helps. To be safe, keep a copy: Export everything, under Saved games."
        )
        return box("panel", html(markup.text(words)), visible=self.param.is_at_risk)

    def poll(self) -> None:
        library, may_lose = self.visit.library, self.page.may_lose_things
        self.publish(
            unfinished=library and library.game_to_continue(),
            is_at_risk=bool(library and may_lose and has_things(library.database, LOCAL_USER)),
        )

    async def _find_rooms(self) -> list[Json]:
        rooms = await (await server_hub()).seats_of(self.visit.key)
        return [room for room in rooms if not room.get("over")][:MAX_REJOINS]

    @param.depends("rooms")
    def _rejoin_buttons(self) -> list[Choice]:
        return [rejoin(self.visit, room) for room in self.rooms]

    @param.depends("unfinished")
    def _play_buttons(self) -> list[Choice]:
        say, lobby = self.say, self.link("lobby")
        if (save := self.unfinished) is None:
            return [Choice(say("Play here"), lobby, style="primary")]
        note = f"{title_of(say, save)} · {detail_of(say, save)}"
        go_on = partial(self.visit.go_to_address, {"game": save.id})
        return [
            Choice(say("Continue"), go_on, style="primary noted", note=note),
            Choice(say("Play here"), lobby),
        ]


class MadeByScreen(Screen):
    def __panel__(self) -> Viewable:
        words = html(markup.render("made_by", self.say), "panel")
        return box("page narrow", self.heading(self.say("Made By")), words)


class NeedsServerScreen(Screen):
    for_class = param.Boolean(doc="Whether a class was asked for, and not a room.")

    def __panel__(self) -> Viewable:
        say = self.say
        words = say(
            "Online rooms need a served game. In a terminal, run: monopoly-panel --address 0.0.0.0"
        )
        if self.for_class:
            words = say(
                "A class needs a served game. In a terminal, run: monopoly-panel --address 0.0.0.0"
            )
        heading = self.heading(say("Teach a class") if self.for_class else say("Play online"))
        return box("page narrow", heading, html(markup.text(words, "panel")))
