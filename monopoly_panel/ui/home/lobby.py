"""The Game Lobby."""

from functools import partial

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.models.game_choices import SETTINGS
from monopoly_panel.models.lobby import HUMAN, Entrant, Lobby
from monopoly_panel.text.names import LEVEL_NAMES, TOKENS
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices
from monopoly_panel.ui.components.widgets import Select, box, html, html_if_any, text_field
from monopoly_panel.ui.editor.board_import import LOBBY_CODE
from monopoly_panel.ui.home.board_chooser import BoardChooser
from monopoly_panel.ui.home.game_settings import GameSettings
from monopoly_panel.ui.screen import Screen, Section, card
from monopoly_panel.ui.table.loading import start_game
from monopoly_panel.ui.visit import Visit

_SAVED = ("rows", "board", "own_board", *SETTINGS)


class LobbyScreen(Screen):
    lobby = param.ClassSelector(class_=Lobby, allow_None=NoNone, doc="The choices.")
    row_limit = param.Integer(doc="How many players' rows may be built so far.")

    def __init__(self, visit: Visit) -> None:
        lobby = visit.lobby.renew(visit.say)
        self._boards = BoardChooser(visit, lobby, LOBBY_CODE)
        self._rows: dict[Entrant, EntrantRow] = {}
        super().__init__(
            visit, lobby=lobby, row_limit=MIN_PLAYERS if visit.page.has_address else MAX_PLAYERS
        )

    def __panel__(self) -> Viewable:
        say, lobby = self.say, self.lobby
        players = card(
            say("Setup Players"),
            box("", objects=self._entrant_rows),
            Choices(self._add_buttons),
            html_if_any(param.bind(markup.warning, say, lobby.name_problem)),
        )
        settings = GameSettings(self.visit, choices=lobby)
        return box(
            "page",
            self.heading(say("Game Lobby")),
            box("columns lobby", players, box("boards", self._boards), settings),
            Choices(self._start_button, "start"),
        )

    def poll(self) -> None:
        self._save_choices()
        self._boards.poll()

    @param.depends(*(f"lobby.{name}" for name in _SAVED), watch=True, on_init=True)
    def _save_choices(self) -> None:
        self.visit.board = self.lobby.board
        if notice := self.visit.lobby.sync():
            self.visit.tell(notice)

    @param.depends("row_limit", watch=True, on_init=True)
    def _allow_next_row(self) -> None:
        """A server builds one row at a time, as eight at once would hold up its other pages."""
        if self.row_limit < len(self.lobby.entrants):
            self.page.compute(lambda: None, lambda _: self.publish(row_limit=self.row_limit + 1))
        else:
            self.row_limit = MAX_PLAYERS

    @param.depends("lobby.entrants", "row_limit")
    def _entrant_rows(self) -> list[Viewable]:
        """A row lasts as long as its entrant, so a name that is being typed is not disturbed."""
        self._rows = {
            entrant: self._rows.get(entrant) or EntrantRow(self.visit, self.lobby, entrant)
            for entrant in self.lobby.entrants[: self.row_limit]
        }
        return [row.layout for row in self._rows.values()]

    @param.depends("lobby.entrants")
    def _add_buttons(self) -> list[Choice]:
        say, lobby = self.say, self.lobby
        full = say.reason(lobby.why_not_add())
        return [
            Choice(say("Add player"), partial(lobby.add, HUMAN), full, repeats=True),
            Choice(say("Add bot"), partial(lobby.add, "normal"), full, repeats=True),
        ]

    @param.depends("lobby.rows", "lobby.code_problem")
    def _start_button(self) -> list[Choice]:
        why_not = self.say.reason(self.lobby.name_problem() or self.lobby.code_problem)
        return [Choice(self.say("Start game"), self._start, why_not, "primary")]

    def _start(self) -> None:
        offline = self.lobby.start()
        start_game(self.visit, lambda _: offline)


class EntrantRow(Section):
    lobby = param.ClassSelector(class_=Lobby, allow_None=NoNone, doc="It has the order of play.")
    entrant = param.ClassSelector(class_=Entrant, allow_None=NoNone, doc="What the widgets set.")

    def __init__(self, visit: Visit, lobby: Lobby, entrant: Entrant) -> None:
        super().__init__(visit, lobby=lobby, entrant=entrant)
        say, fields = self.say, entrant.param
        tokens = {say(words): token for token, words in TOKENS.items()}
        kinds = {say("Human"): HUMAN} | {say(LEVEL_NAMES[level]): level for level in LEVELS}
        name = text_field(fields.player_name, classes="entrant-name")
        name.label = self._name_label
        self.layout = box(
            "entrant",
            html(self._disc),
            name,
            Select.from_param(
                fields.token, label=say("Token"), options=tokens, classes="entrant-token"
            ),
            Select.from_param(
                fields.kind, label=say("Played by"), options=kinds, classes="entrant-kind"
            ),
            Choices(self._order_buttons, "nowrap"),
        )

    def __panel__(self) -> Viewable:
        return self.layout

    @property
    def _seat(self) -> int:
        entrants = self.lobby.entrants
        return entrants.index(self.entrant) if self.entrant in entrants else 0

    @param.depends("lobby.entrants")
    def _name_label(self) -> str:
        return self.say("Name of player {number}", number=self._seat + 1)

    @param.depends("lobby.entrants", "entrant.token")
    def _disc(self) -> str:
        return markup.render("token", self.say, seat=self._seat, token=self.entrant.token)

    @param.depends("lobby.entrants")
    def _order_buttons(self) -> list[Choice]:
        say, lobby, entrant = self.say, self.lobby, self.entrant
        first = "" if self._seat else say("This player already goes first.")
        few = say.reason(lobby.why_not_remove())
        return [
            Choice(say("Move up"), partial(lobby.move_up, entrant), first, "icon-only", icon="up"),
            Choice(say("Remove"), partial(lobby.remove, entrant), few, "icon-only", icon="close"),
        ]
