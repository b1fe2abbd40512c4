"""A teacher's grid of pupils by steps."""

from collections.abc import Callable
from typing import Any

import param

from monopoly_panel.ui.assets import CLASS_STYLE, STYLE, script
from monopoly_panel.ui.components.component import Component


class MarksGrid(Component):
    plan = param.Dict({}, doc="The columns, and the words.")
    held_step = param.Integer(None, doc="The column that is marked, or None.")
    rows = param.List(doc="One for each pupil. Its `grades` has a character for every step.")

    own_styles = (STYLE, CLASS_STYLE)
    _esm = script("components/marks_grid.js")

    def __init__(self, on_pick: Callable[[int, int], object], **params: Any) -> None:
        """`on_pick` gets the id of the pupil whose row was pressed, and the step, or -1."""
        super().__init__(css_classes=["most"], **params)
        self._on_pick = on_pick

    def receive(self, data: Any) -> None:
        match data:
            case [int(pupil_id), int(step)]:
                self._on_pick(pupil_id, step)
