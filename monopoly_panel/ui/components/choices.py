"""Buttons for moves. Unlike a plain Button, a click says which state it was made in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from monopoly_panel.drawing.assets import icon
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component, Data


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
    # For a click that was made while the button was enabled, and came after it was disabled.
    if_late: Callable[[], object] | None = None

    @property
    def id(self) -> str:
        return f"{self.key or self.label}@{self.stamp}"

    def to_browser(self) -> dict[str, Any]:
        data = {
            "id": "" if self.why_not else self.id,
            "key": self.key or self.label,
            "icon": self.icon and str(icon(self.icon)),
            "row": self.row and vars(self.row),
            **{name: getattr(self, name) for name in _SHOWN},
        }
        return {name: value for name, value in data.items() if value}


_SHOWN = ("label", "why_not", "style", "note", "full_name", "hotkey", "expanded", "repeats")


class Choices(Component):
    """A row or a list of buttons."""

    buttons = Data([])

    _esm = script("components/choices.js")

    def __init__(self, choices: Iterable[Choice] = (), **params: Any) -> None:
        super().__init__(**params)
        self._offered: dict[str, Choice] = {}
        self.offer(choices)

    def offer(self, choices: Iterable[Choice]) -> None:
        listed = list(choices)
        # A click is looked up here, so a stale or made-up one finds nothing.
        self._offered = {choice.id: choice for choice in listed}
        self.put(buttons=[choice.to_browser() for choice in listed])

    def receive(self, data: Any) -> object:
        choice = self._offered.get(data) if isinstance(data, str) else None
        run = choice and (choice.if_late if choice.why_not else choice.run)
        return run and run()
