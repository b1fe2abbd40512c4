"""A row of buttons that chooses one of several sections."""

from typing import Any

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from monopoly_panel.ui.components.widgets import RadioButtonGroup, box
from monopoly_panel.ui.screen import Section


class Tabs(Viewer):
    """Unlike `pn.Tabs`, its buttons wrap on a phone, and a tab is built when it is first opened."""

    label: param.Selector[str] = param.Selector(doc="That of the open tab.")

    def __init__(self, sections: dict[str, Section]) -> None:
        """`sections` are by their labels."""
        super().__init__()  # type: ignore[no-untyped-call]
        self._sections, self._views = sections, dict[str, Any]()
        self.param.label.objects = list(sections)
        self.label = next(iter(sections))

    def __panel__(self) -> Viewable:
        buttons = RadioButtonGroup.from_param(self.param.label, label="")
        return box("", buttons, box("", objects=self._content))

    @property
    def section(self) -> Section:
        return self._sections[self.label]

    def select(self, section: Section) -> None:
        self.label = next(label for label, other in self._sections.items() if other is section)

    @param.depends("label")
    def _content(self) -> list[Viewable]:
        self.section.poll()
        if self.label not in self._views:
            self._views[self.label] = pn.panel(self.section)
        return [self._views[self.label]]
