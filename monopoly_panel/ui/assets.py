"""The scripts and styles, read from their files.

They go to the browser as text, which needs no web server and so also works in every notebook.
"""

from functools import cache
from pathlib import Path

from rcssmin import cssmin  # type: ignore[import-untyped]

from monopoly_panel.drawing.assets import web

FOLDER = Path(__file__).parent


@cache
def source(*names: str) -> str:
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


STYLE: str = cssmin(source("style.css"))
CLASS_STYLE = source("classes/class.css")


def script(*names: str) -> str:
    """A component's module. Modules made from text cannot import, so the helpers go in front."""
    return web("elements.js") + source("components/dom.js", *names)
