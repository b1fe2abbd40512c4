"""The frame around every screen, and the one place that talks to the browser itself.

It answers through parameters, as Panel's custom messages do not reach a page with ipywidgets.
"""

from collections.abc import Callable
from typing import Any

from panel.viewable import Child

from monopoly_panel.drawing.assets import theme
from monopoly_panel.ui.assets import STYLE, script
from monopoly_panel.ui.components.component import Component, Data
from monopoly_panel.ui.components.widgets import box


class Shell(Component):
    content = Child()
    page = Data({}, doc="The language, the look, and the frame's own words.")
    place = Data({}, doc="What the address should say, as of the browser's last Back or Forward.")
    answer = Data({}, doc="The screen and the move that the page should be at, when it asks.")
    progress = Data(None, doc="The share that is done of the way to the next screen, or None.")
    kept = Data({}, doc="What this visit has put in the browser's storage.")

    own_styles = (STYLE, theme())
    _esm = script(
        *(f"shell/{it}.js" for it in ("storage", "history", "connection", "sound", "keys", "shell"))
    )

    def __init__(self, hear: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(content=box("screen"), css_classes=["shell"], sizing_mode="stretch_width")
        self._hear = hear

    def store(self, name: str, value: str) -> None:
        self.put(kept=self.kept | {name: value})

    def receive(self, data: Any) -> None:
        if isinstance(data, dict):
            self._hear(data)
