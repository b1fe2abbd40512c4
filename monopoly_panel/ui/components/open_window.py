"""A button that opens another of the app's screens in a window of its own."""

import param

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


class OpenWindow(Component):
    label = param.String(doc="The button's.")
    query = param.String(doc="The screen's address. Each has one window at most.")

    _esm = script("components/open_window.js")
