"""The board, the settings and the house rules, for the offline lobby and for a room's host."""

from collections.abc import Callable, Iterable
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.settings import TIMER_CHOICES
from monopoly_panel.models.lobby import GameChoices
from monopoly_panel.storage.boards import BUILT_IN, built_in
from monopoly_panel.text import settings as words
from monopoly_panel.text.language import Language
from monopoly_panel.text.palette import grid_cell
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.board_import import BoardImport
from monopoly_panel.ui.parts.widgets import box, html, on_change, set_html, styled, tick_box
from monopoly_panel.ui.screens.screen import section

MINUTES, ROUNDS = (0, 15, 30, 45, 60, 90, 120), (0, 10, 20, 30, 50, 100)


class ChoicesForm:
    """Widgets that set a GameChoices. Its screen calls `refresh` when the choices change."""

    def __init__(self, say: Language, choices: GameChoices) -> None:
        self._say, self._choices = say, choices
        self._settings: dict[str, pn.widgets.Widget] = {}
        self._refreshing = False
        self._preview, self._money_note = html(), html()
        self._themes = self._input(pn.widgets.RadioBoxGroup, self._pick_theme, "tiles")
        self._money = styled(
            pn.widgets.TextInput, label=say("Starting money"), value=choices.money_typed
        )
        on_change(self._money, lambda it: choices.publish(money_typed=it), "value_input")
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
        custom = BoardImport(say, lambda board: choices.publish(board=board)).layout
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
        on_change(widget, lambda value: None if self._refreshing else use(value))
        return widget

    def _select(
        self, name: str, label: str, wording: Callable[[Language, int], str], usual: Iterable[int]
    ) -> Viewable:
        numbers = sorted({*usual, getattr(self._choices.settings, name)})
        options = {wording(self._say, it): it for it in numbers}
        self._settings[name] = self._input(
            pn.widgets.Select,
            lambda it: self._choices.change(**{name: it}),
            label=label,
            options=options,
        )
        return self._settings[name]

    def _pick_theme(self, board_id: str) -> None:
        self._choices.board = (
            built_in(board_id) if board_id else self._choices.custom_board or self._choices.board
        )

    def _pick_rules(self, chosen: list[str]) -> None:
        self._choices.change(**{name: name in chosen for name in words.HOUSE_RULES})

    def refresh(self) -> None:
        say, choices = self._say, self._choices
        note = choices.money_note
        set_html(self._preview, markup.render("preview", say, board=choices.board, cell=grid_cell))
        set_html(self._money_note, markup.text(say.reason(note), "warning"))
        self._money_note.visible = bool(note)
        self._money.placeholder = say.number(choices.board.start_money)
        themes = {say.known(built_in(board).name): board for board in BUILT_IN}
        themes |= {say("Your board"): ""} if choices.custom_board else {}
        self._refreshing = True
        try:
            self._themes.param.update(
                options=themes,
                value="" if choices.board == choices.custom_board else choices.board.id,
            )
            self._auctions.value = [True] * choices.settings.auctions
            self._preset.value = choices.preset
            self._rules.value = [
                name for name in words.HOUSE_RULES if getattr(choices.settings, name)
            ]
            for name, widget in self._settings.items():
                widget.value = getattr(choices.settings, name)
        finally:
            self._refreshing = False
