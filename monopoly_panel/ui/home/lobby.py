"""The Game Lobby."""

from functools import partial

import panel as pn

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.models.lobby import HUMAN, Entrant, Lobby
from monopoly_panel.text.language import Language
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
from monopoly_panel.ui.table.starting import find_table
from monopoly_panel.ui.visit import Visit

_KEPT = ("rows", "board", "own_board", "settings", "money_typed")


class LobbyScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, address={"screen": "lobby"})
        say = self.say
        self.lobby = visit.lobby.model
        visit.lobby.keep()
        self.lobby.speak(say)
        self._form = self.adopt(ChoicesForm(visit, self.lobby, "lobby-code"))
        self._built: dict[Entrant, _EntrantRow] = {}
        self._rows = box("")
        self._add, self._start = Choices(), Choices(css_classes=["start"])
        self._problem = html()
        players = section(say("Setup Players"), self._rows, self._add, self._problem)
        self.layout = box(
            "page",
            self.heading(say("Game Lobby")),
            box(
                "columns lobby",
                players,
                box("boards", self._form.board_section),
                self._form.settings_section,
            ),
            self._start,
        )

    @follows(*(f"lobby.{name}" for name in _KEPT), "visit.pulse")
    def _keep_choices(self) -> None:
        self.visit.publish(board=self.lobby.board)
        if notice := self.visit.lobby.keep():
            self.visit.tell(notice)

    @follows("lobby.entrants")
    def _draw_entrants(self) -> None:
        say, lobby = self.say, self.lobby
        built = self._built
        self._built = {it: built.get(it) or _EntrantRow(say, lobby, it) for it in lobby.entrants}
        for seat, row in enumerate(self._built.values()):
            row.seat_at(seat)
        self._rows.objects = [row.layout for row in self._built.values()]
        full = say.reason(lobby.why_not_add())
        self._add.offer(
            [
                Choice(say("Add player"), partial(lobby.add, HUMAN), full, repeats=True),
                Choice(say("Add bot"), partial(lobby.add, "normal"), full, repeats=True),
            ]
        )

    @follows("lobby.problem", "lobby.code_problem")
    def _draw_start(self) -> None:
        say, problem = self.say, self.say.reason(self.lobby.problem)
        set_html(self._problem, markup.text(problem, "warning"))
        self._problem.visible = bool(problem)
        why_not = problem or say.reason(self.lobby.code_problem)
        self._start.offer([Choice(say("Start game"), self._start_game, why_not, "primary")])

    def _start_game(self) -> None:
        offline = self.lobby.start()
        self.visit.go_by(partial(find_table, self.visit, lambda _: offline))


class _EntrantRow:
    """It lasts as long as its entrant, so a name that is being typed is never built again."""

    def __init__(self, say: Language, lobby: Lobby, entrant: Entrant) -> None:
        self._say, self._lobby, self._entrant, self._seat = say, lobby, entrant, 0
        self._name = styled(pn.widgets.TextInput, "entrant-name", value=entrant.player_name)
        on_change(self._name, partial(entrant.set, "player_name"), "value_input")
        self._disc, self._order = html(), Choices(css_classes=["nowrap"])
        entrant.param.watch(self._draw_disc, "token")
        tokens = {say(words): token for token, words in TOKENS.items()}
        kinds = {say("Human"): HUMAN} | {say(LEVEL_NAMES[level]): level for level in LEVELS}
        self.layout = box(
            "entrant",
            self._disc,
            self._name,
            bound_select(say("Token"), tokens, entrant.param.token, "entrant-token"),
            bound_select(say("Played by"), kinds, entrant.param.kind, "entrant-kind"),
            self._order,
        )

    def seat_at(self, seat: int) -> None:
        say, lobby, entrant, self._seat = self._say, self._lobby, self._entrant, seat
        self._name.label = say("Name of player {number}", number=seat + 1)
        self._draw_disc()
        first = "" if seat else say("This player already goes first.")
        few = say.reason(lobby.why_not_remove())
        up, remove = partial(lobby.move_up, entrant), partial(lobby.remove, entrant)
        self._order.offer(
            [
                Choice(say("Move up"), up, first, "icon-only", icon="up"),
                Choice(say("Remove"), remove, few, "icon-only", icon="close"),
            ]
        )

    def _draw_disc(self, *_: object) -> None:
        disc = markup.render("token", self._say, seat=self._seat, token=self._entrant.token)
        set_html(self._disc, disc)
