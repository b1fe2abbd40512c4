"""Fills the templates. They escape every value, so that whatever people type stays text."""

import re

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from monopoly_panel.drawing import palette
from monopoly_panel.drawing.assets import icon
from monopoly_panel.drawing.looks import look_of
from monopoly_panel.messages import Message
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import FOLDER

TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
TEMPLATES.globals.update(
    icon=icon, look_of=look_of, seat_colours=palette.SEAT_CSS, group_colours=palette.GROUP_CSS
)


def sentence(words: str) -> str:
    """With a full stop, unless it ends as a sentence already."""
    stop = "।" if re.search("[অ-৯]", words) else "."
    return words if words.endswith((".", "।", "!", "?")) else words + stop


TEMPLATES.filters["sentence"] = sentence


def render(template: str, say: Language, /, **values: object) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(say=say, **values)


def text(words: str, classes: str = "", tag: str = "p") -> str:
    """One paragraph or heading; nothing at all if there are no words."""
    if not words:
        return ""
    return TEMPLATES.get_template("text.html").render(text=words, classes=classes, tag=tag)


def warning(say: Language, reason: Message | None) -> str:
    return text(say.reason(reason), "warning")


def progress(say: Language, label: str, done: float | None = 0, total: float = 0) -> str:
    """A bar; nothing if `done` is None. With no total, it only shows that work goes on."""
    return render("progress", say, label=label, done=done, total=total)
