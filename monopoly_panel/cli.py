"""The `monopoly-panel` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from monopoly_panel.storage.places import DATABASE_VARIABLE


def _serve(options: argparse.Namespace) -> None:
    from monopoly_panel.ui.server import serve  # noqa: PLC0415 - Panel is slow to import

    if options.database:
        os.environ[DATABASE_VARIABLE] = options.database
    try:
        serve(options.address, options.port, not options.no_browser, options.public_url)
    except (OSError, OverflowError) as error:
        raise ValueError(
            f"Cannot listen on {options.address}, port {options.port}: {error}"
        ) from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="monopoly-panel", description="With no command, serve the game."
    )
    parser.add_argument("--port", type=int, default=5006)
    parser.add_argument("--address", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--database", metavar="URL", help="sqlite:///FILE or postgresql://...")
    parser.add_argument("--public-url", metavar="URL", help="the address of a proxy in front")
    parser.set_defaults(run=_serve)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        print(f"monopoly-panel: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
