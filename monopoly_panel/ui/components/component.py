"""What our custom components share."""

from functools import partial
from typing import Any

from panel.custom import JSComponent

from monopoly_panel.ui.hosts.host import hand_over
from monopoly_panel.ui.panel_internals import Data, OneWay, OnOwnLoop, OwnStyleOnly

__all__ = ["Component", "Data"]


class Component(OneWay, OwnStyleOnly, OnOwnLoop, JSComponent):
    """Data goes one way, to the browser, which answers with messages."""

    __abstract = True

    def __init__(self, **params: Any) -> None:
        super().__init__(**{"margin": 0, **params})  # type: ignore[no-untyped-call]

    def receive(self, data: Any) -> object:
        """A message from the browser, on the models' loop. It may give a coroutine."""

    def _handle_msg(self, data: Any) -> None:
        hand_over(partial(self.receive, data))
