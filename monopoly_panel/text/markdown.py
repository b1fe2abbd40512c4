"""A lesson's Markdown as HTML. Raw HTML stays text, and nothing is loaded from elsewhere."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from markupsafe import Markup, escape

_GAP = "\ue000"  # holds a formula's place, so that neither it nor its value is read as Markdown


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt  # noqa: PLC0415 - slow to import

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    return parser.enable(["table", "strikethrough"]).disable(["image", "code"])


def formatted(text: str, formulas: re.Pattern[str], fill: Callable[[re.Match[str]], str]) -> Markup:
    """`fill` gives the text for each of the `formulas`. One paragraph comes without its tags."""
    text, values = text.replace(_GAP, ""), dict[str, str]()

    def hold(formula: re.Match[str]) -> str:
        values[gap := f"{_GAP}{len(values)}{_GAP}"] = fill(formula)
        return gap

    html = _parser().render(formulas.sub(hold, text)).strip()
    html = html.replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href=')
    if html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1:
        html = html.removeprefix("<p>").removesuffix("</p>")
    return Markup(re.sub(rf"{_GAP}\d+{_GAP}", lambda gap: escape(values.get(gap[0], "")), html))
