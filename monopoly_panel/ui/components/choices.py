"""Buttons for moves. Unlike a plain Button, a click says which state it was made in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import param

from monopoly_panel.drawing.assets import icon
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


@dataclass(frozen=True)
class Row:
    """The line of a list that a button stands in."""

    key: str
    title: str
    detail: str = ""
    colour: str = ""


@dataclass(frozen=True)
class Choice:
    label: str
    run: Callable[[], object]
    why_not: str = ""  # if there is a reason, the button is disabled and gives it
    style: str = ""  # primary, danger, quiet or icon-only; spotlit may be added
    key: str = ""  # a button keeps the focus while its key stays; the label by default
    stamp: str = ""
    note: str = ""
    full_name: str = ""  # for a screen reader, where the label is not enough
    icon: str = ""
    hotkey: str = ""
    expanded: str = ""  # "true" or "false", for one that unfolds something
    row: Row | None = None
    repeats: bool = False  # a quick second click is meant, and counts

    @property
    def id(self) -> str:
        return f"{self.key or self.label}@{self.stamp}"

    def to_browser(self) -> dict[str, Any]:
        data = {
            "id": "" if self.why_not else self.id,
            "key": self.key or self.label,
            "icon": self.icon and str(icon(self.icon)),
            "row": self.row and dict(vars(self.row)),
            **{name: getattr(self, name) for name in _SENT},
        }
        return {name: value for name, value in data.items() if value}


_SENT = ("label", "why_not", "style", "note", "full_name", "hotkey", "expanded", "repeats")


class Choices(Component):
    """A row or a list of buttons. The server looks each click up, so a stale one does nothing."""

    choices = param.List(item_type=Choice, precedence=-1, doc="They stay on the server.")
    buttons = param.List(doc="The same, as the browser draws them.")

    _esm = script("components/choices.js")
    _rename = {"choices": None}

    def __init__(self, choices: Any = None, classes: str = "", **params: Any) -> None:
        choices = [] if choices is None else choices
        super().__init__(choices=choices, css_classes=classes.split(), **params)

    @param.depends("choices", watch=True, on_init=True)
    def _draw(self) -> None:
        # Python compares two lists far faster than Param does, and they are usually equal.
        if (buttons := [choice.to_browser() for choice in self.choices]) != self.buttons:
            self.buttons = buttons

    def receive(self, data: Any) -> None:
        choice = next((choice for choice in self.choices if choice.id == data), None)
        if choice and not choice.why_not:
            choice.run()
