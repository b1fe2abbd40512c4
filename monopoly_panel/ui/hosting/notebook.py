"""A cell's output: in Jupyter, VS Code, Colab, Voila or marimo."""

import asyncio
import contextvars
import os
import sys
import warnings
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import panel as pn
from bokeh.document import Document
from panel.viewable import Viewable

from monopoly_panel.models.base import Callback
from monopoly_panel.timing.clock import running_loop
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.panel_workarounds import divert_messages

SECONDS_FOR_SCRIPTS = 0.5
# The cell, and its run, whose output holds Panel's scripts.
_loaded_in: list[tuple[str | None, int]] = []


class NotebookPage(Page):
    """Works on the kernel's loop. JupyterLab's clicks come in on another thread."""

    loop: asyncio.AbstractEventLoop

    def __init__(self, document: Document, loop: asyncio.AbstractEventLoop, has_comm: bool) -> None:
        super().__init__(document)
        self.loop, self._document, self._has_comm = loop, document, has_comm
        # Panel's comm drops what comes before the output is up, and half a message jams it.
        self._is_up, self._is_diverted = not has_comm, False
        self._leave_when_run_again()

    def receive(self, work: Callback) -> None:
        self._is_up = True
        # Panel holds the changes of widgets until their message ends, and a click would pass them.
        if self._has_comm and (policy := self._document.callbacks.hold_value):
            self._document.unhold()
            self._document.hold(policy)
        self.run(work)

    def _wake(self) -> None:
        here = running_loop()
        wake = partial(self.loop.call_soon_threadsafe, self._wake, context=contextvars.Context())
        if not self._is_up:
            return
        if here is None:
            wake()
        elif here is not self.loop:
            if self._has_comm and not self._is_diverted:
                self._is_diverted = True
                divert_messages(self._document, self.run)
            here.call_soon(wake)  # once Panel has finished with the document on this thread
        else:
            # In an empty context, it is no part of a batch that the caller has open.
            contextvars.Context().run(self._work_on_document)

    def _work_on_document(self) -> None:
        # With ipywidgets, Panel 1.9 drops a layout's changes unless something else holds them.
        must_hold = not (self._has_comm or self._document.callbacks.hold_value)
        if must_hold:
            self._document.hold("combine")
        self._work_through_queue()
        if must_hold:
            self._document.unhold()

    def _leave_when_run_again(self) -> None:
        """Running the cell again discards its output, and Panel does not always hear of it."""
        shell = _kernel_shell()
        if not (cell := shell and _running_cell(shell)):
            return

        def before_run(info: Any) -> None:
            if info.cell_id == cell:
                shell.events.unregister("pre_run_cell", before_run)
                self._set_present(False)

        shell.events.register("pre_run_cell", before_run)


def kernel_loop() -> asyncio.AbstractEventLoop | None:
    shell = _kernel_shell()
    loop: asyncio.AbstractEventLoop | None = shell and shell.kernel.io_loop.asyncio_loop
    return loop


def in_a_session() -> bool:
    return bool(pn.state.curdoc and pn.state.curdoc.session_context)


def _kernel_shell() -> Any:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") and not in_a_session() else None


def _running_cell(shell: Any) -> str | None:
    cell: str | None = shell.kernel.get_parent().get("metadata", {}).get("cellId")
    return cell


def set_up_panel() -> None:
    """Load Panel's extension, with nothing from the internet."""
    # Bokeh warns, harmlessly, at the first click on a component that was added to a live page.
    warnings.filterwarnings("ignore", "reference already known")
    if (shell := _kernel_shell()) is None:
        pn.extension()
        return
    # The scripts live in the output of the cell that loaded them, so that cell has to load them
    # again when it is run again. No other cell needs a second copy.
    run = cell, _ = _running_cell(shell), shell.execution_count
    if not _loaded_in or (cell and cell == _loaded_in[0][0] and run != _loaded_in[0]):
        _loaded_in[:] = [run]
        if "VOILA_KERNEL_ID" in os.environ and find_spec("jupyter_bokeh"):
            # Panel's own comms do not reach Voila.
            pn.config.comms = "ipywidgets"  # type: ignore[misc]
        # Colab is online, and Panel repeats its scripts there in every output's frame.
        pn.extension(inline="google.colab" not in sys.modules)


def shown_after_the_scripts(view: Viewable) -> Any:
    """The output for a view that would come too early for its scripts, or else None.

    Panel runs them a moment after they arrive, and an ipywidget that is drawn before that is lost.
    """
    shell = _kernel_shell()
    has_just_loaded = shell and _loaded_in == [(_running_cell(shell), shell.execution_count)]
    if not has_just_loaded or pn.config.comms not in ("ipywidgets", "vscode"):
        return None
    widget, loop = pn.ipywidget(view), asyncio.get_running_loop()
    frame = import_module("ipywidgets").VBox(_view_count=0)
    fill = partial(loop.call_later, SECONDS_FOR_SCRIPTS, setattr, frame, "children", [widget])
    frame.observe(lambda _: loop.call_soon_threadsafe(fill), "_view_count")
    return frame._repr_mimebundle_(), {}
