"""One field with its button. What is typed travels with the press, so it cannot come late."""

from collections.abc import Callable
from typing import Any

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component, Data


class Prompt(Component):
    terms = Data({})

    _esm = script("components/prompt.js")

    def __init__(self, label: str, action: str, most: int, use: Callable[[str], object]) -> None:
        terms = {"label": label, "action": action, "most": most, "stamp": "", "value": ""}
        super().__init__(terms=terms)
        self._use = use

    def ask(self, stamp: str, value: str = "") -> None:
        """A new stamp starts the field afresh, and what was sent under the last is dropped."""
        self.put(terms=self.terms | {"stamp": stamp, "value": value})

    def receive(self, data: Any) -> object:
        match data:
            case [stamp, str(typed)] if stamp == self.terms["stamp"]:
                return self._use(typed)
        return None
