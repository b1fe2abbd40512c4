"""A check box. Panel's own does not tie its label to its box, so a screen reader has no name."""

from typing import Any

import param
from panel.widgets import WidgetBase

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


class Checkbox(Component, WidgetBase):
    """`Checkbox.from_param(choices.param.auctions, label="Auctions")`"""

    label = param.String(doc="The words beside the box.")
    value = param.Boolean(False, doc="Whether it is ticked.")

    _esm = script("components/checkbox.js")

    def receive(self, data: Any) -> None:
        self.value = data is True
