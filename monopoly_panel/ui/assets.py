"""The scripts and styles, read from their files.

They go to the browser as text, which needs no web server and so also works in every notebook.
"""

import sys
from functools import cache
from pathlib import Path

from monopoly_panel.drawing.assets import web

FOLDER = Path(__file__).parent


@cache
def source(*names: str) -> str:
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


def minified(css: str) -> str:
    """Python that runs in a browser has no network between it and its page."""
    if sys.platform == "emscripten":
        return css
    from rcssmin import cssmin  # type: ignore[import-untyped] # noqa: PLC0415

    return str(cssmin(css))


STYLE = minified(source("style.css"))
CLASS_STYLE = source("classes/class.css")


def script(*names: str) -> str:
    """A component's module. Modules made from text cannot import, so the helpers go in front."""
    return web("elements.js") + source("components/dom.js", *names)
