"""Radio buttons that show a board's centrepiece."""

from collections.abc import Callable, Sequence
from typing import Any

import panel as pn

from monopoly_panel.drawing.looks import look_named
from monopoly_panel.ui.components.widgets import Picker


def look_tiles(use: Callable[[Any], object], looks: Sequence[str]) -> Picker:
    """Its first options get the pictures of `looks`, and any others have none."""
    picker = Picker("", use, pn.widgets.RadioBoxGroup, "tiles")
    pictures = (look_named(it).centrepiece for it in looks)
    picker.widget.stylesheets = [
        "".join(
            f'label:nth-child({at})::before{{content:"";background-image:url("{picture}")}}'
            for at, picture in enumerate(pictures, start=1)
        )
    ]
    return picker
