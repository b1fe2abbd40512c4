"""Runs the app under Panel's server."""

import panel as pn

from monopoly_panel.ui.application import TITLE
from monopoly_panel.ui.entry import play


def serve(address: str, port: int, open_browser: bool) -> None:
    pn.serve(play, address=address, port=port, show=open_browser, title=TITLE)
