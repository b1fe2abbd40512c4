"""A cell's output: in Jupyter, VS Code, Colab, Voila or marimo."""

import asyncio
import contextvars
import sys
from functools import partial
from typing import Any, ClassVar

import panel as pn
from bokeh.document import Document

from monopoly_panel.background import HAS_THREADS
from monopoly_panel.models.base import Callback
from monopoly_panel.timing.clock import running_loop
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.panel_workarounds import divert_messages


class NotebookPage(Page):
    """Works on the kernel's loop. JupyterLab's clicks come in on another thread."""

    loop: asyncio.AbstractEventLoop
    after_work: ClassVar[Callback | None] = None  # of any page, as each may have changed a game

    def __init__(self, document: Document, loop: asyncio.AbstractEventLoop, has_comm: bool) -> None:
        super().__init__(document)
        self.loop, self._document, self._has_comm = loop, document, has_comm
        # Panel's comm drops what comes before the output is up, and half a message jams it.
        self._is_up, self._is_diverted = not has_comm, False
        when_run_again(partial(self._set_present, False))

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
        if NotebookPage.after_work:
            NotebookPage.after_work()


def kernel_loop() -> asyncio.AbstractEventLoop | None:
    if (shell := kernel_shell()) and not HAS_THREADS:  # JupyterLite
        return running_loop()
    loop: asyncio.AbstractEventLoop | None = shell and shell.kernel.io_loop.asyncio_loop
    return loop


def in_a_session() -> bool:
    return bool(pn.state.curdoc and pn.state.curdoc.session_context)


def kernel_shell() -> Any:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") and not in_a_session() else None


def when_run_again(callback: Callback) -> None:
    """Running a cell again discards its output, and Panel does not always hear of it."""
    shell = kernel_shell()
    if not (cell := shell and shell.kernel.get_parent().get("metadata", {}).get("cellId")):
        return

    def before_run(info: Any) -> None:
        if info.cell_id == cell:
            shell.events.unregister("pre_run_cell", before_run)
            callback()

    shell.events.register("pre_run_cell", before_run)
