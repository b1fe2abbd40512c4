"""Which kind of page a document is."""

from bokeh.document import Document

from monopoly_panel.timing.clock import running_loop
from monopoly_panel.ui.hosting.notebook import NotebookPage, kernel_loop
from monopoly_panel.ui.hosting.page import PAGES, Page
from monopoly_panel.ui.hosting.served import ServedPage


def page_for(document: Document, has_comm: bool = False) -> Page:
    """Ask when a view is rendered, as it may have been made anywhere."""
    if page := PAGES.get(document):
        return page
    if document.session_context:
        return ServedPage(document)
    # With ipywidgets there is a kernel but no comm, and in marimo a comm but no kernel.
    loop = kernel_loop() or (running_loop() if has_comm else None)
    return NotebookPage(document, loop, has_comm) if loop else Page(document)
