"""The board, the settings and the house rules, for the offline lobby and for a room's host."""

from collections.abc import Callable, Iterable
from functools import partial

import panel as pn
import param

from monopoly_panel.drawing.palette import grid_cell
from monopoly_panel.engine.settings import TIMER_CHOICES
from monopoly_panel.errors import DataError
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.messages import N_, Message
from monopoly_panel.models.lobby import GameChoices, RoomChoices
from monopoly_panel.storage.drafts import own_boards, playable_in
from monopoly_panel.text import settings as words
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.tiles import look_tiles
from monopoly_panel.ui.components.widgets import (
    Picker,
    box,
    html,
    on_change,
    select,
    set_html,
    styled,
    tick_box,
    typed_in,
)
from monopoly_panel.ui.editor.board_import import BoardImport
from monopoly_panel.ui.editor.my_boards import titles
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.screen import section
from monopoly_panel.ui.visit import Visit

# Never "", which Panel's Select takes for its first option.
PASTED, OWN_MIX = "pasted", "own"
HAS_MISTAKE = Message(
    "That board has a mistake in the editor. This is its last version that can be played."
)
# Each setting's label, the wording of a value, and the usual values.
_LIMITS: dict[str, tuple[str, Callable[[Language, int], str], Iterable[int]]] = {
    "turn_timer": (N_("Turn timer"), words.timer_words, TIMER_CHOICES),
    "time_limit": (N_("Time limit"), words.minutes_words, (0, 15, 30, 45, 60, 90, 120)),
    "round_limit": (N_("Round limit"), words.rounds_words, (0, 10, 20, 30, 50, 100)),
}


class ChoicesForm(Follower):
    """Widgets that follow a GameChoices, and set it."""

    is_unfolded = param.Boolean(doc="Whether the house rules are shown.")

    def __init__(self, visit: Visit, choices: GameChoices, note_name: str) -> None:
        """A pasted code is kept under `note_name`."""
        super().__init__()
        self.visit, self.choices = visit, choices
        say = self._say = visit.say
        self._shelf = visit.library.boards if visit.library else None
        self._limits = {
            name: Picker(say(label), partial(self._change, name))
            for name, (label, _, _) in _LIMITS.items()
        }
        self._preview, self._money_note = html(), html()
        self._themes = look_tiles(self._leave_the_code, BUILT_IN)
        self._money = styled(
            pn.widgets.TextInput, label=say("Starting money"), value=choices.money_typed
        )
        on_change(self._money, partial(choices.set, "money_typed"), "value_input")
        presets = {say(name): preset for preset, name in words.PRESET_NAMES.items()} | {
            say("Our own mix"): OWN_MIX
        }
        self._preset = select(say("Preset"), presets, choices.preset or OWN_MIX, choices.use_preset)
        self._rules = Picker("", self._pick_rules, pn.widgets.CheckBoxGroup, "rules")
        self._undo = tick_box(
            say("Allow Undo, which shows the dice to come"),
            choices.settings.undo,
            lambda on: choices.change(undo=on),
        )
        self._undo.visible = not isinstance(choices, RoomChoices)
        self._fold, self._folded = Choices(), box("")
        self._auctions = tick_box(
            say("Auctions"), choices.settings.auctions, lambda on: choices.change(auctions=on)
        )
        if choices.own_board:  # which may have been edited since
            self._pick_theme(choices.own_board)
        self.pasted = self.adopt(
            BoardImport(visit, note_name, partial(choices.set, "board"), lambda: choices.board)
        )
        self.board_section = section(
            say("Choose Board Theme"), self._themes.widget, self._preview, self.pasted.layout
        )
        self.settings_section = section(
            say("Game Settings"),
            box(
                "pair",
                self._money,
                self._limits["turn_timer"].widget,
            ),
            self._money_note,
            self._auctions,
            self._undo,
            self._preset,
            self._fold,
            self._folded,
        )

    @follows("is_unfolded")
    def _draw_house_rules(self) -> None:
        """They are sent to the page only once they are asked for."""
        if self.is_unfolded and not self._folded.objects:
            note = self._say("At a limit the round is played out, and the richest player wins.")
            limits = box("pair", *(self._limits[it].widget for it in ("time_limit", "round_limit")))
            self._folded.objects = [self._rules.widget, limits, html(markup.text(note, "muted"))]
        self._folded.visible = self.is_unfolded

    @follows("is_unfolded", "choices.settings")
    def _draw_fold(self) -> None:
        say, names = self._say, (*words.HOUSE_RULES, "time_limit", "round_limit")
        count = sum(bool(getattr(self.choices.settings, name)) for name in names)
        fold = Choice(
            say("House rules"),
            lambda: self.param.update(is_unfolded=not self.is_unfolded),
            note=say("{count} on", count=count) if count else "",
            icon="up" if self.is_unfolded else "down",
            expanded=str(self.is_unfolded).lower(),
        )
        self._fold.offer([fold])

    def _change(self, name: str, value: int) -> None:
        self.choices.change(**{name: value})

    def _leave_the_code(self, board_id: str) -> None:
        self._pick_theme(board_id)
        self.pasted.clear()

    def _pick_theme(self, board_id: str) -> None:
        choices = self.choices
        if board_id in BUILT_IN:
            choices.choose(board=built_in(board_id), own_board="")
        elif board_id == PASTED:
            choices.choose(board=choices.custom_board or choices.board, own_board="")
        elif self._shelf:
            try:
                thing = self._shelf.read(board_id)
                board = playable_in(thing) if thing.revision else choices.board
            except DataError as error:
                self.visit.tell(error.reason)
            else:
                choices.choose(board=board, own_board=board_id if thing.revision else "")
                if thing.label.get("has_mistake"):
                    self.visit.tell(HAS_MISTAKE)

    def _pick_rules(self, chosen: list[str]) -> None:
        self.choices.change(**{name: name in chosen for name in words.HOUSE_RULES})

    @follows("choices.board")
    def _draw_board(self) -> None:
        say, board = self._say, self.choices.board
        set_html(self._preview, markup.render("preview", say, board=board, cell=grid_cell))
        self._money.placeholder = say.number(board.start_money)
        self.pasted.clear_unless(board)

    @follows("choices.board", "choices.own_board", "visit.pulse")
    def _draw_themes(self) -> None:
        say, choices = self._say, self.choices
        own = [it for it in own_boards(self._shelf) if not it.is_damaged]
        themes = {say.known(built_in(it).name): it for it in BUILT_IN}
        themes |= {f"✎ {title}": it.id for it, title in zip(own, titles(say, own), strict=True)}
        chosen = choices.own_board if choices.own_board in themes.values() else ""
        if choices.custom_board and not (chosen and choices.board == choices.custom_board):
            themes[say("Your board")] = PASTED
        is_custom = choices.board == choices.custom_board
        self._themes.show(themes, chosen or (PASTED if is_custom else choices.board.id))

    @follows("pasted.problem")
    def _hold_the_start(self) -> None:
        self.choices.publish(code_problem=self.pasted.problem)

    @follows("choices.money_typed")
    def _draw_money(self) -> None:
        if (typed := self.choices.money_typed) != typed_in(self._money):
            self._money.param.update(value=typed, value_input=typed)

    @follows("choices.money_note")
    def _draw_money_note(self) -> None:
        note = self._say.reason(self.choices.money_note)
        self._money_note.param.update(object=markup.text(note, "warning"), visible=bool(note))

    @follows("choices.settings", "choices.preset", "choices.board")
    def _draw_settings(self) -> None:
        settings = self.choices.settings
        self._auctions.value = [True] * settings.auctions
        self._preset.value = self.choices.preset or OWN_MIX
        self._undo.value = [True] * settings.undo
        board = self.choices.board
        rules = {words.house_rule_words(self._say, board, it): it for it in words.HOUSE_RULES}
        self._rules.show(rules, [name for name in words.HOUSE_RULES if getattr(settings, name)])
        for name, (_, wording, usual) in _LIMITS.items():
            value = getattr(settings, name)
            options = {wording(self._say, it): it for it in sorted({*usual, value})}
            self._limits[name].show(options, value)
