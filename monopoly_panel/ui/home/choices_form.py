"""The board, the settings and the house rules, for the offline lobby and for a room's host."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.drawing.palette import grid_cell
from monopoly_panel.engine.settings import TIMER_CHOICES
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.models.lobby import GameChoices
from monopoly_panel.text import settings as words
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import box, html, on_change, set_html, styled, tick_box
from monopoly_panel.ui.editor.board_import import BoardImport
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.screen import section

MINUTES, ROUNDS = (0, 15, 30, 45, 60, 90, 120), (0, 10, 20, 30, 50, 100)


class ChoicesForm(Follower):
    """Widgets that follow a GameChoices, and set it."""

    def __init__(self, say: Language, choices: GameChoices) -> None:
        super().__init__()
        self._say, self.choices = say, choices
        self._settings: dict[str, pn.widgets.Widget] = {}
        self._preview, self._money_note = html(), html()
        self._themes = self._input(pn.widgets.RadioBoxGroup, self._pick_theme, "tiles")
        self._money = styled(
            pn.widgets.TextInput, label=say("Starting money"), value=choices.money_typed
        )
        on_change(self._money, partial(choices.set, "money_typed"), "value_input")
        presets = {say(name): preset for preset, name in words.PRESET_NAMES.items()} | {
            say("Our own mix"): ""
        }
        self._preset = self._input(
            pn.widgets.Select, choices.use_preset, label=say("Preset"), options=presets
        )
        rules = {words.house_rule_words(say, name): name for name in words.HOUSE_RULES}
        self._rules = self._input(
            pn.widgets.CheckBoxGroup, self._pick_rules, "rules", options=rules
        )

        self._auctions = tick_box(
            say("Auctions"), choices.settings.auctions, lambda on: choices.change(auctions=on)
        )
        custom = BoardImport(say, partial(choices.set, "board")).layout
        self.board_section = section(say("Choose Board Theme"), self._themes, self._preview, custom)
        self.settings_section = section(
            say("Game Settings"),
            box(
                "pair",
                self._money,
                self._select("turn_timer", say("Turn timer"), words.timer_words, TIMER_CHOICES),
            ),
            self._money_note,
            self._auctions,
            html(markup.text(say("House rules"), tag="h3")),
            self._preset,
            self._rules,
            box(
                "pair",
                self._select("time_limit", say("Time limit"), words.minutes_words, MINUTES),
                self._select("round_limit", say("Round limit"), words.rounds_words, ROUNDS),
            ),
            html(
                markup.text(
                    say("At a limit the round is played out, and the richest player wins."), "muted"
                )
            ),
        )

    def _input(
        self,
        kind: type[pn.widgets.Widget],
        use: Callable[[Any], None],
        classes: str = "",
        **params: Any,
    ) -> Any:
        widget = styled(kind, classes, **params)
        on_change(widget, use)
        return widget

    def _select(
        self, name: str, label: str, wording: Callable[[Language, int], str], usual: Iterable[int]
    ) -> Viewable:
        numbers = sorted({*usual, getattr(self.choices.settings, name)})
        options = {wording(self._say, it): it for it in numbers}
        self._settings[name] = self._input(
            pn.widgets.Select,
            lambda it: self.choices.change(**{name: it}),
            label=label,
            options=options,
        )
        return self._settings[name]

    def _pick_theme(self, board_id: str) -> None:
        self.choices.board = (
            built_in(board_id) if board_id else self.choices.custom_board or self.choices.board
        )

    def _pick_rules(self, chosen: list[str]) -> None:
        self.choices.change(**{name: name in chosen for name in words.HOUSE_RULES})

    @follows("choices.board", "choices.custom_board")
    def _draw_board(self) -> None:
        say, board, custom = self._say, self.choices.board, self.choices.custom_board
        set_html(self._preview, markup.render("preview", say, board=board, cell=grid_cell))
        self._money.placeholder = say.number(board.start_money)
        themes = {say.known(built_in(it).name): it for it in BUILT_IN}
        themes |= {say("Your board"): ""} if custom else {}
        self._themes.param.update(options=themes, value="" if board == custom else board.id)

    @follows("choices.money_note")
    def _draw_money_note(self) -> None:
        note = self._say.reason(self.choices.money_note)
        self._money_note.param.update(object=markup.text(note, "warning"), visible=bool(note))

    @follows("choices.settings", "choices.preset")
    def _draw_settings(self) -> None:
        settings = self.choices.settings
        self._auctions.value = [True] * settings.auctions
        self._preset.value = self.choices.preset
        self._rules.value = [name for name in words.HOUSE_RULES if getattr(settings, name)]
        for name, widget in self._settings.items():
            widget.value = getattr(settings, name)
