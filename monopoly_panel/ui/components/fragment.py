"""HTML that changes with every move."""

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component, Data


class Fragment(Component):
    """Like the HTML pane, at a fraction of its cost for each update. Only for `markup`'s output."""

    markup = Data("")

    _esm = script("components/fragment.js")

    def __init__(self, classes: str = "", style: str = "") -> None:
        """`style` is CSS that only this needs, and so is no part of a first visit."""
        super().__init__(css_classes=["html", *classes.split()])
        if style:
            self.own_styles = (*self.own_styles, style)
