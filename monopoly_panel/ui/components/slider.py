"""A native slider. Bokeh's has no name for a screen reader, and is too small for a thumb."""

from collections.abc import Callable
from typing import Any

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component, Data


class Slider(Component):
    scale = Data({}, doc="Its label, its value and its end.")

    _esm = script("components/slider.js")

    def __init__(self, on_slide: Callable[[int], None]) -> None:
        super().__init__()
        self._on_slide = on_slide

    def receive(self, data: Any) -> None:
        if type(data) is int:
            self._on_slide(data)
