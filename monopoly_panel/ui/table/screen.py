"""The app's table, made of the public views."""

from typing import Any

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.drawing.looks import look_of
from monopoly_panel.models.base import Callback
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.models.game import GameModel
from monopoly_panel.ui.components import Choice
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.table.controls import TableControls
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part
from monopoly_panel.ui.views import BoardView, Controls, LogView, PlayersView
from monopoly_panel.ui.visit import Visit


class TableScreen(Screen):
    """A subclass gives the driver and the parts. What they need, it sets before `__init__`."""

    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="This screen's own.")

    def __init__(self, visit: Visit, driver: Driver, classes: str = "", **params: Any) -> None:
        super().__init__(visit, model=GameModel(driver), **params)
        model = self.follow(self.model)
        context = DialogContext(self.say, model, self.page, visit)
        self.controls = controls = self.follow(TableControls(context, self.parts(context)))
        shared: dict[str, Any] = {"language": self.say.code, "in_app": True}
        self.board = BoardView(model, css_classes=["stage"], max_width=None, **shared)
        playing = Controls(model, table=controls, css_classes=["playing"], language=self.say.code)
        players = PlayersView(model, css_classes=["players-beside"], **shared)
        log = LogView(model, css_classes=["log"], height=None, **shared)
        controls.is_reading = log.param.is_explaining
        self.board.on_click(controls.press_space)
        players.on_click(controls.press_player)
        controls.param.watch(lambda picked: self.board.param.update(highlight=picked.new), "picked")
        self.side = box("side", *controls.beside_the_board(), players, log)
        self.layout = box(f"table {classes}", self.board, playing, self.side)

    def __panel__(self) -> Viewable:
        return self.layout

    def parts(self, context: DialogContext) -> list[Part]:
        raise NotImplementedError

    def open(self) -> Callback:
        if self.page.loop:
            self.model.driver.run_on(self.page.loop)
        return super().open()

    def home_button(self) -> Choice:
        return Choice(self.say("Home"), self.link("home"))

    @param.depends("model.board")
    def colours(self) -> str:
        return look_of(self.model.board).page_style

    @property
    def move_shown(self) -> int:
        return self.model.moves

    def poll(self) -> None:
        self.controls.poll()
