"""The settings and the house rules, for the offline lobby and for a room's host."""

from collections.abc import Callable, Iterable
from functools import partial

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.engine.settings import TIMER_CHOICES
from monopoly_panel.messages import N_
from monopoly_panel.models.game_choices import OWN_MIX, GameChoices, RoomChoices
from monopoly_panel.rooms.limits import IDLE_CHOICES
from monopoly_panel.text import settings as words
from monopoly_panel.text.language import Language
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Checkbox, Choice, Choices
from monopoly_panel.ui.components.widgets import (
    CheckBoxGroup,
    Select,
    box,
    html,
    html_if_any,
    text_field,
)
from monopoly_panel.ui.screen import Section, card

# Each setting's label, the wording of a value, and the usual values.
_LIMITS: dict[str, tuple[str, Callable[[Language, int], str], Iterable[int]]] = {
    "turn_timer": (N_("Turn timer"), words.timer_words, TIMER_CHOICES),
    "time_limit": (N_("Time limit"), words.minutes_words, (0, 15, 30, 45, 60, 90, 120)),
    "round_limit": (N_("Round limit"), words.rounds_words, (0, 10, 20, 30, 50, 100)),
}


class GameSettings(Section):
    choices = param.ClassSelector(
        class_=GameChoices, allow_None=NoNone, doc="What the widgets set."
    )
    is_unfolded = param.Boolean(doc="Whether the house rules are shown.")

    def __panel__(self) -> Viewable:
        say, choices = self.say, self.choices.param
        is_room = isinstance(self.choices, RoomChoices)
        money = text_field(choices.money_typed, label=say("Starting money"))
        money.placeholder = choices.board.rx.pipe(lambda board: say.number(board.start_money))
        undo = say("Allow Undo, which shows the dice to come")
        presets = {say(name): preset for preset, name in words.PRESET_NAMES.items()}
        presets[say("Our own mix")] = OWN_MIX
        self._house_rules = box("", visible=self.param.is_unfolded)
        return card(
            say("Game Settings"),
            box("pair", money, self._limit("turn_timer")),
            *([self._room_pace()] if is_room else []),
            html_if_any(param.bind(markup.warning, say, self.choices.money_note)),
            Checkbox.from_param(choices.auctions, label=say("Auctions")),
            *([] if is_room else [Checkbox.from_param(choices.undo, label=undo)]),
            Select.from_param(choices.preset, label=say("Preset"), options=presets),
            html_if_any(self._dropped_note),
            Choices(self._fold_button),
            self._house_rules,
        )

    @param.depends("choices.dropped_rules")
    def _dropped_note(self) -> str:
        say, choices = self.say, self.choices
        rules = [words.house_rule_words(say, choices.board, name) for name in choices.dropped_rules]
        note = say("That preset turned off: {rules}.", rules="; ".join(rules))
        return markup.text(note if rules else "", "muted")

    def _limit(self, name: str) -> Viewable:
        label, wording, usual = _LIMITS[name]
        values = sorted({*usual, getattr(self.choices, name)})
        options = {wording(self.say, value): value for value in values}
        return Select.from_param(self.choices.param[name], label=self.say(label), options=options)

    def _room_pace(self) -> Viewable:
        say, choices = self.say, self.choices.param
        idle = {say("{count} seconds", count=seconds): seconds for seconds in IDLE_CHOICES}
        speeds = {say(name): speed for speed, name in SPEED_NAMES.items()}
        note = say(
            "The idle limit is the time for a decision, after which the game skips or passes."
        )
        return box(
            "tight",
            box(
                "pair",
                Select.from_param(choices.idle_limit, label=say("Idle limit"), options=idle),
                Select.from_param(choices.speed, label=say("Speed"), options=speeds),
            ),
            html(markup.text(note, "muted")),
            Checkbox.from_param(choices.stands_in, label=say(words.STANDS_IN)),
        )

    @param.depends(
        "is_unfolded", "choices.house_rules", "choices.time_limit", "choices.round_limit"
    )
    def _fold_button(self) -> list[Choice]:
        say, choices = self.say, self.choices
        count = len(choices.house_rules) + bool(choices.time_limit) + bool(choices.round_limit)
        fold = Choice(
            say("House rules"),
            partial(self.param.update, is_unfolded=not self.is_unfolded),
            note=say("{count} on", count=count) if count else "",
            icon="up" if self.is_unfolded else "down",
            expanded=str(self.is_unfolded).lower(),
        )
        return [fold]

    @param.depends("is_unfolded", watch=True)
    def _build_house_rules(self) -> None:
        """They are sent to the page only once they are asked for."""
        if not self._house_rules.objects:
            rules = CheckBoxGroup.from_param(self.choices.param.house_rules, classes="rules")
            rules.options = self._rule_options
            limits = box("pair", self._limit("time_limit"), self._limit("round_limit"))
            note = self.say("At a limit the round is played out, and the richest player wins.")
            self._house_rules.objects = [rules, limits, html(markup.text(note, "muted"))]

    @param.depends("choices.board")
    def _rule_options(self) -> dict[str, str]:
        board = self.choices.board
        return {words.house_rule_words(self.say, board, name): name for name in words.HOUSE_RULES}
