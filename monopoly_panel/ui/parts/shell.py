"""The frame around every screen, and the one place that talks to the browser itself."""

from collections.abc import Callable
from typing import Any

from panel.viewable import Child

from monopoly_panel.ui.assets import script, source
from monopoly_panel.ui.parts.component import STYLE, Component, Data
from monopoly_panel.ui.parts.widgets import box


class Shell(Component):
    content = Child()
    page = Data({}, doc="The language, the look, and the frame's own words.")
    place = Data({}, doc="What the address should say, as of the browser's last Back or Forward.")

    _esm = script(
        *(f"parts/{it}.js" for it in ("storage", "history", "connection", "sound", "keys", "shell"))
    )

    def __init__(self, hear: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(
            content=box("screen"),
            sizing_mode="stretch_width",
            stylesheets=[STYLE, source("theme.css")],
        )
        self._hear = hear

    def tell(self, data: Any) -> None:
        self._send_msg(data)

    def receive(self, data: Any) -> None:
        if isinstance(data, dict):
            self._hear(data)
