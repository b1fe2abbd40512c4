"""A native dialog that stays over its own table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import param
from panel.viewable import Child, Viewable

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.component import Component
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.widgets import box


@dataclass(frozen=True)
class Sheet:
    """What a dialog holds now."""

    title: str
    body: str = ""
    buttons: Sequence[Choice] = ()
    rows: Sequence[Choice] = ()
    form: Viewable | None = None
    on_escape: Callable[[], object] | None = None  # a decision has none, so Escape does nothing
    stamp: str = ""  # an Escape counts while this stays
    summary: str = ""  # it stays in view, above the buttons
    footer: Viewable | None = None  # so does this
    tone: str = "green"
    careful: bool = False  # no button takes the focus, so a stray key does nothing


class Dialog(Component):
    """Takes the focus, keeps it, and gives it back."""

    heading = param.Dict({}, doc="The title and manner of the sheet; empty when it is closed.")
    content = Child(doc="The part that scrolls.")
    footer = Child(doc="The part that stays in view.")

    _esm = script("components/dialog.js")

    def __init__(self, classes: str) -> None:
        self._sheet: Sheet | None = None
        self._body, self._summary = Fragment(), Fragment()
        self._rows, self._buttons = Choices(), Choices()
        super().__init__(
            content=box("sheet", self._body, self._rows),
            footer=box("tight", self._summary, self._buttons),
            css_classes=[classes],
        )

    def present(self, sheet: Sheet | None) -> None:
        previous, self._sheet = self._sheet, sheet
        if sheet is None:
            if previous:
                self._rows.choices, self._buttons.choices, self.heading = [], [], {}
            return
        self._body.markup, self._summary.markup = sheet.body, sheet.summary
        self._rows.choices, self._buttons.choices = list(sheet.rows), list(sheet.buttons)
        objects = [self._body, *([] if sheet.form is None else [sheet.form]), self._rows]
        if objects != self.content.objects:
            self.content.objects = objects
        pinned = [self._summary, *([] if sheet.footer is None else [sheet.footer]), self._buttons]
        if pinned != self.footer.objects:
            self.footer.objects = pinned
        looks = {name: getattr(sheet, name) for name in ("title", "tone", "careful", "stamp")}
        self.heading = looks | {"closable": sheet.on_escape is not None}

    def receive(self, data: Any) -> None:
        if self._sheet and self._sheet.on_escape and data == self._sheet.stamp:
            self._sheet.on_escape()
