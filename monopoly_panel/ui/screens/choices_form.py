"""Choose Board Theme and Game Settings, for the offline lobby and for a room's host."""

from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.settings import TIMER_CHOICES
from monopoly_panel.models.lobby import GameChoices
from monopoly_panel.storage.boards import BUILT_IN, built_in
from monopoly_panel.text.language import Language
from monopoly_panel.text.palette import grid_cell
from monopoly_panel.text.settings import timer_words
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.widgets import box, html, set_html, styled
from monopoly_panel.ui.screens.screen import section


class ChoicesForm:
    """Widgets that set a GameChoices. Its screen calls `refresh` when the choices change."""

    def __init__(self, say: Language, choices: GameChoices) -> None:
        self._say, self._choices = say, choices
        self._settings: dict[str, pn.widgets.Widget] = {}
        self._preview, self._money_note = html(), html()
        self._themes = styled(
            pn.widgets.RadioBoxGroup,
            "tiles",
            options={say.known(built_in(board).name): board for board in BUILT_IN},
            value=choices.board.id,
        )
        self._themes.param.watch(self._pick_theme, "value")
        self._money = styled(
            pn.widgets.TextInput, label=say("Starting money"), value=choices.money_typed
        )
        self._money.link(choices, value_input="money_typed")
        self.board_section = section(say("Choose Board Theme"), self._themes, self._preview)
        self.settings_section = section(say("Game Settings"), *self._basic_settings())

    def _basic_settings(self) -> list[Viewable]:
        say = self._say
        timers = {timer_words(say, seconds): seconds for seconds in TIMER_CHOICES}
        timer = self._setting(pn.widgets.Select, "turn_timer", say("Turn timer"), options=timers)
        auctions = self._setting(pn.widgets.Checkbox, "auctions", say("Auctions"))
        return [box("pair", self._money, timer), self._money_note, auctions]

    def _setting(
        self, kind: type[pn.widgets.Widget], name: str, label: str, **params: Any
    ) -> Viewable:
        widget = styled(kind, label=label, value=getattr(self._choices.settings, name), **params)
        widget.param.watch(lambda change: self._choices.change(**{name: change.new}), "value")
        self._settings[name] = widget
        return widget

    def _pick_theme(self, change: Any) -> None:
        if change.new in BUILT_IN:
            self._choices.board = built_in(change.new)

    def refresh(self) -> None:
        say, choices = self._say, self._choices
        note = choices.money_note
        set_html(self._preview, markup.render("preview", say, board=choices.board, cell=grid_cell))
        set_html(self._money_note, markup.text(say(note) if note else "", "warning"))
        self._money_note.visible = bool(note)
        self._money.placeholder = say.number(choices.board.start_money)
        for name, widget in self._settings.items():
            widget.value = getattr(choices.settings, name)
