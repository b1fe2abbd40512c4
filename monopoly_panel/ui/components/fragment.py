"""HTML that changes with every move."""

from typing import Any

import param

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


class Fragment(Component):
    """Like the HTML pane, but far cheaper to update, and hidden while it is empty."""

    markup = param.String(doc="The output of `markup.render`, and never raw text.")

    _esm = script("components/fragment.js")

    def __init__(self, markup: Any = "", classes: str = "", style: str = "") -> None:
        """`style` is CSS that only this needs, and so is no part of a first visit."""
        super().__init__(markup=markup, css_classes=["html", *classes.split()], stylesheets=[style])
