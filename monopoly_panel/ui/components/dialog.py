"""A native dialog that stays over its own table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from panel.viewable import Child, Viewable

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.component import Component, Data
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
    tone: str = "green"
    careful: bool = False  # no button takes the focus, so a stray key does nothing


class Dialog(Component):
    """Takes the focus, keeps it, and gives it back. Its contents are built when first needed."""

    heading = Data({}, doc="The title and manner of the sheet; empty when closed.")
    content = Child()
    footer = Child()

    _esm = script("components/dialog.js")

    def __init__(self, classes: str) -> None:
        super().__init__(content=box("sheet"), footer=box("tight"), css_classes=[classes])
        self._sheet: Sheet | None = None
        self._parts: tuple[Fragment, Choices, Choices] | None = None

    def prepare(self) -> tuple[Fragment, Choices, Choices]:
        """Build the body, the list and the buttons that all sheets share."""
        if self._parts is None:
            self._parts = Fragment(), Choices(), Choices()
            self.content.objects, self.footer.objects = [*self._parts[:2]], [self._parts[2]]
        return self._parts

    def present(self, sheet: Sheet | None) -> None:
        previous, self._sheet = self._sheet, sheet
        if sheet is None:
            for choices in self.prepare()[1:] if previous else ():
                choices.offer([])
            self.put(heading={})
            return
        body, rows, buttons = self.prepare()
        body.put(markup=sheet.body)
        rows.offer(sheet.rows)
        buttons.offer(sheet.buttons)
        self._summarise(sheet.summary, buttons)
        objects = [body, *([] if sheet.form is None else [sheet.form]), rows]
        if objects != self.content.objects:
            self.content.objects = objects
        looks = {name: getattr(sheet, name) for name in ("title", "tone", "careful", "stamp")}
        self.put(heading=looks | {"closable": sheet.on_escape is not None})

    def _summarise(self, summary: str, buttons: Choices) -> None:
        if summary and len(self.footer.objects) == 1:
            self.footer.objects = [Fragment(), buttons]
        if len(self.footer.objects) > 1:
            self.footer.objects[0].put(markup=summary)

    def receive(self, data: Any) -> None:
        if self._sheet and self._sheet.on_escape and data == self._sheet.stamp:
            self._sheet.on_escape()
