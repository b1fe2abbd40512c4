"""The `monopoly-panel` command."""

import argparse
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="monopoly-panel", description="Serve the game.")
    parser.add_argument("--port", type=int, default=5006)
    parser.add_argument("--address", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)

    from monopoly_panel.ui.server import serve  # noqa: PLC0415 - Panel is slow to import

    serve(options.address, options.port, open_browser=not options.no_browser)
    return 0
