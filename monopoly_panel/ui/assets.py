"""The scripts, styles and icons, read from their files.

They go to the browser as text, which needs no web server and so also works in every notebook.
"""

import re
from functools import cache
from pathlib import Path

from markupsafe import Markup

FOLDER = Path(__file__).parent


@cache
def source(*names: str) -> str:
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


STYLE = source("style.css")


def script(*names: str) -> str:
    """A component's module. Modules made from text cannot import, so the helpers go in front."""
    return source("parts/dom.js", *names)


@cache
def icon(name: str) -> Markup:
    drawing = re.search(rf'^<g id="{re.escape(name)}">(.*)</g>$', source("icons.svg"), re.MULTILINE)
    if drawing is None:
        raise KeyError(f"There is no icon called {name!r}.")
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{drawing[1]}</svg>')
