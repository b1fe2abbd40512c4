"""Buttons that hand a link or a picture to the phone's other apps."""

from typing import Any

import param

from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


class ShareLink(Component):
    """Share and Copy. A browser offers its own ways only over HTTPS, so these have others too."""

    url = param.String(doc="What is shared.")
    text = param.String(doc="The words that go before it.")
    words = param.Dict({}, doc="Its labels.")

    _esm = script("components/share_link.js")

    def __init__(self, say: Language, **params: Any) -> None:
        words = {"share": say("Share"), "copy": say("Copy"), "copied": say("Copied.")}
        words |= {"failed": say("Press and hold the link to copy it."), "email": say("Email")}
        super().__init__(words=words, **params)


class SharePicture(Component):
    """Shares an SVG as a PNG, or downloads it where the browser cannot share a file."""

    svg = param.String(doc="The picture, with its width and height.")
    label = param.String(doc="The button's.")

    _esm = script("components/share_picture.js")
