"""What the custom components share."""

from functools import partial
from typing import Any

from panel.custom import JSComponent

from monopoly_panel.ui.hosting.page import on_own_page
from monopoly_panel.ui.panel_workarounds import NotCountedAsBusy, OwnStyleOnly, SendsDataDirectly


class Component(OwnStyleOnly, SendsDataDirectly, NotCountedAsBusy, JSComponent):
    """Its parameters go to the browser, which answers with messages.

    A browser can overwrite any parameter that it is sent, so `receive` trusts none of them.
    """

    __abstract = True

    def __init__(self, **params: Any) -> None:
        super().__init__(**{"margin": 0, **params})  # type: ignore[no-untyped-call]

    def receive(self, data: Any) -> None:
        """Handle a message from the browser. It is called as part of the page's work."""

    def _handle_msg(self, data: Any) -> None:
        on_own_page(partial(self.receive, data))
