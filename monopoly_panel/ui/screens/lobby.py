"""The Game Lobby."""

from functools import partial

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.models.lobby import HUMAN, Entrant, Lobby
from monopoly_panel.text.palette import LEVEL_NAMES, TOKENS
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.choices import Choice, Choices
from monopoly_panel.ui.parts.widgets import bound_select, box, html, on_change, set_html, styled
from monopoly_panel.ui.screens.choices_form import ChoicesForm
from monopoly_panel.ui.screens.screen import Screen, section
from monopoly_panel.ui.visit import Visit

LOBBY = "lobby"


class LobbyScreen(Screen):
    def __init__(self, visit: Visit, lobby: Lobby | None = None) -> None:
        super().__init__(visit)
        say = self.say
        self.lobby = visit.lobby = lobby or visit.lobby or Lobby(say)
        self._form = ChoicesForm(say, self.lobby)
        self._rows, self._listed = box(""), list[Entrant]()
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
        self.follow(self.lobby, "entrants", "edited", "board", "settings", "money_typed")

    @property
    def address(self) -> dict[str, str]:
        return {"screen": "lobby"}

    def refresh(self) -> None:
        say, lobby = self.say, self.lobby
        self._form.refresh()
        self.visit.board = lobby.board
        if self.visit.host.served:
            self.visit.remember(LOBBY, lobby.to_text())
        if self._listed != lobby.entrants:
            self._listed = list(lobby.entrants)
            self._rows.objects = [self._row(*numbered) for numbered in enumerate(self._listed)]
        full = say.reason(lobby.why_not_add())
        self._add.offer(
            [
                Choice(say("Add player"), partial(lobby.add, HUMAN), full),
                Choice(say("Add bot"), partial(lobby.add, "normal"), full),
            ]
        )
        problem = say.reason(lobby.why_not_start())
        set_html(self._problem, markup.text(problem, "warning"))
        self._problem.visible = bool(problem)
        self._start.offer([Choice(say("Start game"), self._start_game, problem, "primary")])

    def _start_game(self) -> None:
        self.visit.go("table", table=self.lobby.start())

    def _row(self, seat: int, entrant: Entrant) -> Viewable:
        say, lobby = self.say, self.lobby
        label = say("Name of player {number}", number=seat + 1)
        name = styled(pn.widgets.TextInput, "entrant-name", label=label, value=entrant.player_name)
        on_change(name, lambda it: entrant.publish(player_name=it), "value_input")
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
