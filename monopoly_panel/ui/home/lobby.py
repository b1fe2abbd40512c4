"""The Game Lobby."""

from functools import partial

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.models.lobby import HUMAN, Entrant, Lobby
from monopoly_panel.text.names import LEVEL_NAMES, TOKENS
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import (
    bound_select,
    box,
    html,
    on_change,
    set_html,
    styled,
)
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.home.choices_form import ChoicesForm
from monopoly_panel.ui.screen import Screen, section
from monopoly_panel.ui.visit import Visit

LOBBY = "lobby"


class LobbyScreen(Screen):
    def __init__(self, visit: Visit, lobby: Lobby | None = None) -> None:
        super().__init__(visit, address={"screen": "lobby"})
        say = self.say
        self.lobby = visit.lobby = lobby or visit.lobby or Lobby(say)
        self._form = self.adopt(ChoicesForm(say, self.lobby))
        self._rows = box("")
        self._add, self._start = Choices(), Choices(css_classes=["start"])
        self._problem = html()
        players = section(say("Setup Players"), self._rows, self._add, self._problem)
        self.layout = box(
            "page",
            self.heading(say("Game Lobby")),
            box(
                "columns",
                box("", players, self._form.board_section),
                self._form.settings_section,
            ),
            self._start,
        )

    @follows("lobby.rows", "lobby.board", "lobby.settings", "lobby.money_typed")
    def _keep_choices(self) -> None:
        self.visit.publish(board=self.lobby.board)
        if self.visit.host.served:
            self.visit.remember(LOBBY, self.lobby.to_text())

    @follows("lobby.entrants")
    def _draw_entrants(self) -> None:
        say, lobby = self.say, self.lobby
        self._rows.objects = [self._row(*numbered) for numbered in enumerate(lobby.entrants)]
        full = say.reason(lobby.why_not_add())
        self._add.offer(
            [
                Choice(say("Add player"), partial(lobby.add, HUMAN), full),
                Choice(say("Add bot"), partial(lobby.add, "normal"), full),
            ]
        )

    @follows("lobby.problem")
    def _draw_start(self) -> None:
        say, problem = self.say, self.say.reason(self.lobby.problem)
        set_html(self._problem, markup.text(problem, "warning"))
        self._problem.visible = bool(problem)
        self._start.offer([Choice(say("Start game"), self._start_game, problem, "primary")])

    def _start_game(self) -> None:
        self.visit.go("table", offline=self.lobby.start())

    def _row(self, seat: int, entrant: Entrant) -> Viewable:
        say, lobby = self.say, self.lobby
        label = say("Name of player {number}", number=seat + 1)
        name = styled(pn.widgets.TextInput, "entrant-name", label=label, value=entrant.player_name)
        on_change(name, partial(entrant.set, "player_name"), "value_input")
        tokens = {say(words): token for token, words in TOKENS.items()}
        kinds = {say("Human"): HUMAN} | {say(LEVEL_NAMES[level]): level for level in LEVELS}
        first = "" if seat else say("This player already goes first.")
        few = say.reason(lobby.why_not_remove())
        order = [
            Choice(say("Move up"), partial(lobby.move_up, entrant), first, "icon-only", icon="up"),
            Choice(say("Remove"), partial(lobby.remove, entrant), few, "icon-only", icon="close"),
        ]
        return box(
            "entrant",
            html(
                pn.bind(partial(markup.render, "token", say), seat=seat, token=entrant.param.token)
            ),
            name,
            bound_select(say("Token"), tokens, entrant.param.token, "entrant-token"),
            bound_select(say("Played by"), kinds, entrant.param.kind, "entrant-kind"),
            Choices(order, css_classes=["nowrap"]),
        )
