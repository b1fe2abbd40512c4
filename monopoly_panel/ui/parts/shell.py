"""The frame around every screen, and the one place that talks to the browser itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bokeh.document import Document
from bokeh.model import Model
from panel.viewable import Child

from monopoly_panel.ui.assets import script, source
from monopoly_panel.ui.notebook import when_cell_runs_again
from monopoly_panel.ui.parts.component import STYLE, Component, Data
from monopoly_panel.ui.parts.widgets import box


class Shell(Component):
    content = Child()
    page = Data({}, doc="The language, the room, and whether the app has the whole page.")

    _esm = script("parts/connection.js", "parts/sound.js", "parts/shell.js")

    def __init__(self, on_shown: Callable[[], None], on_hidden: Callable[[], None]) -> None:
        super().__init__(
            content=box("screen"),
            sizing_mode="stretch_width",
            stylesheets=[STYLE, source("theme.css")],
        )
        self._on_shown, self._on_hidden = on_shown, on_hidden

    def tell(self, data: Any) -> None:
        self._send_msg(data)

    def _get_model(
        self,
        doc: Document,
        root: Model | None = None,
        parent: Model | None = None,
        comm: Any = None,
    ) -> Model:
        model = super()._get_model(doc, root, parent, comm)
        if comm:
            self._on_shown()
            when_cell_runs_again(partial(self._cleanup, root or model))
        return model

    def _cleanup(self, root: Model | None = None) -> None:
        """Panel calls this when a cell's output is cleared, or a session ends."""
        super()._cleanup(root)
        if not self._models:
            self._on_hidden()
