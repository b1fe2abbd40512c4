"""A native slider. Bokeh's has no name for a screen reader, and is too small for a thumb."""

from collections.abc import Callable
from typing import Any

import param

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


class Slider(Component):
    label = param.String(doc="The words above it.")
    value = param.Integer(doc="Where it stands, from 0.")
    end = param.Integer(doc="Its greatest value.")

    _esm = script("components/slider.js")

    def __init__(self, on_slide: Callable[[int], None], **params: Any) -> None:
        super().__init__(**params)
        self._on_slide = on_slide

    def receive(self, data: Any) -> None:
        if type(data) is int:
            self._on_slide(data)
