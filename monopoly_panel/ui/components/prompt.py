"""One field with its button. What is typed travels with the press, so it cannot come late."""

from collections.abc import Callable
from typing import Any

import param

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


class Prompt(Component):
    label = param.String(doc="The field's.")
    action = param.String(doc="The button's label.")
    max_length = param.Integer(200, doc="The most that can be typed.")
    value = param.String(doc="What the field starts with.")
    stamp = param.String(doc="A new one starts the field afresh, and drops what is on its way.")

    _esm = script("components/prompt.js")

    def __init__(self, use: Callable[[str], object], **params: Any) -> None:
        super().__init__(**params)
        self._use = use

    def receive(self, data: Any) -> None:
        match data:
            case [self.stamp, str(typed)]:
                self._use(typed)
