"""Which host a document has."""

from bokeh.document import Document

from monopoly_panel.timing.clock import running_loop
from monopoly_panel.ui.hosts.host import HOSTS, Host
from monopoly_panel.ui.hosts.notebook import NotebookHost, kernel_loop
from monopoly_panel.ui.hosts.served import ServerHost


def host_for(document: Document, has_comm: bool = False) -> Host:
    """Ask when a view is rendered, as it may have been made anywhere."""
    if host := HOSTS.get(document):
        return host
    if document.session_context:
        return ServerHost(document)
    # With ipywidgets there is a kernel but no comm, and in marimo a comm but no kernel.
    loop = kernel_loop() or (running_loop() if has_comm else None)
    return NotebookHost(document, loop, has_comm) if loop else Host(document)
