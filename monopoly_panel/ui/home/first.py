"""The first screen, and the two that are only words."""

from functools import partial
from typing import Any

import param
from panel.viewable import Viewable

from monopoly_panel.messages import Message
from monopoly_panel.storage.games import SaveSummary
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.joining import has_things
from monopoly_panel.storage.library import LOCAL_USER
from monopoly_panel.text.names import TOKENS
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Preferences
from monopoly_panel.ui.components.widgets import box, button, html, html_if_any
from monopoly_panel.ui.home.my_games import detail_of, title_of
from monopoly_panel.ui.hosting.served import server_hub
from monopoly_panel.ui.online.room_rows import rejoin
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit

MAX_REJOINS = 3  # Play online lists them all
FROM_SITE = Message(
    "This is the server for rooms and classes. Your own games are safe at the link that you came"
    " from. Your browser's Back leads there."
)
AT_RISK = Message(
    "This browser may clear your games, boards and progress. To keep a copy, use Export everything,"
    " under Saved games."
)
WORKS_OFFLINE = Message(
    "The game now works without the internet. For an icon on your phone, choose Add to Home Screen"
    " in the browser's menu."
)


class HomeScreen(Screen):
    unfinished = param.ClassSelector(class_=SaveSummary, doc="The game that Continue opens.")
    rooms = param.List(item_type=dict, doc="The running rooms in which they have a seat.")
    caution = param.ClassSelector(class_=Message, doc="Of where their things are kept, or None.")
    tip = param.ClassSelector(class_=Message, doc="It may come late, so no button is under it.")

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
            self._hint(self.param.caution),
            box("pair", *(button(label, self.link(route)) for route, label in others.items())),
            *([button(say("Use another device"), self.link("devices"))] * self.page.served),
            Preferences(say, visit.prefer),
            self._hint(self.param.tip),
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

    def _hint(self, hint: Any) -> Viewable:
        return html_if_any(param.bind(lambda one: markup.text(self.say.reason(one), "panel"), hint))

    def poll(self) -> None:
        library, page, caution = self.visit.library, self.page, None
        if page.served and self.visit.remembered("from") == "site":
            caution = FROM_SITE
        elif page.may_lose_things and library and has_things(library.database, LOCAL_USER):
            caution = AT_RISK
        self.publish(
            unfinished=library and library.game_to_continue(),
            caution=caution,
            tip=WORKS_OFFLINE if page.can_be_installed else None,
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
