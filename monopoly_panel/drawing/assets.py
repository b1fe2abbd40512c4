"""The board's scripts, styles and icons, which the app and an exported game share."""

import re
from functools import cache
from pathlib import Path

from markupsafe import Markup

from monopoly_panel.drawing.palette import VARIABLES, declarations

WEB = Path(__file__).with_name("web")


@cache
def web(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


@cache
def theme() -> str:
    """The colours and type of whatever has the class "themed"."""
    return f"{web('theme.css')}.themed{{{declarations(VARIABLES)}}}"


@cache
def icon(name: str) -> Markup:
    drawing = re.search(rf'^<g id="{re.escape(name)}">(.*)</g>$', web("icons.svg"), re.MULTILINE)
    if drawing is None:
        raise KeyError(f"There is no icon called {name!r}.")
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{drawing[1]}</svg>')
