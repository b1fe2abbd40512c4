"""The frame around every screen, and the one place that talks to the browser itself.

It answers through parameters, as Panel's custom messages do not reach a page with ipywidgets.
"""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import param
from panel.viewable import Child

from monopoly_panel.drawing.assets import theme
from monopoly_panel.ui.assets import STYLE, script
from monopoly_panel.ui.components.component import Component
from monopoly_panel.ui.components.widgets import FileDownload, box

_SCRIPTS = ("storage", "link", "history", "connection", "sound", "keys", "layouts", "shell")


class Shell(Component):
    content = Child(doc="The box that holds the screen.")
    downloader = Child(doc="A hidden FileDownload, for the buttons that are no widgets.")
    downloads = param.Integer(doc="Each time that it grows, the browser presses the downloader.")
    page = param.Dict({}, doc="The language, the look, and the frame's own words.")
    place = param.Dict({}, doc="What the address should say, as of the last Back or Forward.")
    answer = param.Dict({}, doc="The screen and the move that the page should be at, when it asks.")
    progress = param.Number(None, doc="The share of the next screen that has loaded, or None.")
    kept = param.Dict({}, doc="What this visit has put in the browser's storage.")

    own_styles = (STYLE, theme())
    _esm = script(*(f"shell/{name}.js" for name in _SCRIPTS))

    def __init__(self, on_report: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(
            content=box("screen"),
            downloader=FileDownload("download", label=" "),
            css_classes=["shell"],
            sizing_mode="stretch_width",
        )
        self._on_report = on_report

    def store(self, name: str, value: str) -> None:
        self.kept = self.kept | {name: value}

    def download(self, name: str, content: bytes) -> None:
        self.downloader.param.update(filename=name, file=BytesIO(content))
        self.downloads += 1

    def receive(self, data: Any) -> None:
        if isinstance(data, dict):
            self._on_report(data)
