"""A file from the visitor. It comes in parts, as one large message would stop every room."""

import base64
from collections.abc import Callable
from typing import Any

from monopoly_panel.formats.files import MEGABYTE
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component, Data

PART_BYTES = 192_000


class Upload(Component):
    """`use` gets the file's bytes. Its name is never looked at."""

    terms = Data({}, doc="Its words and its limits.")
    received = Data([], doc="Which file is coming, and how much of it is here.")

    _esm = script("components/upload.js")

    def __init__(
        self, say: Language, label: str, most_bytes: int, use: Callable[[bytes], object]
    ) -> None:
        too_large = say("It is larger than {most} MB.", most=most_bytes // MEGABYTE)
        terms = {"label": label, "most": most_bytes, "part": PART_BYTES, "tooLarge": too_large}
        terms |= {"sending": say("Opening…"), "unreadable": say("That file could not be read.")}
        super().__init__(terms=terms)
        self._most_bytes, self._use, self._content = most_bytes, use, bytearray()

    def receive(self, data: Any) -> object:
        match data:
            case [int(file), int(size), int(offset), str(part)] if size <= self._most_bytes:
                if offset in (0, len(self._content)):
                    return self._take(file, size, offset, part)
        return None

    def _take(self, file: int, size: int, offset: int, part: str) -> object:
        try:
            self._content[offset:] = base64.b64decode(part)[: max(0, size - offset)]
        except ValueError:
            return None
        self.put(received=[file, len(self._content)])
        if len(self._content) < size:
            return None
        content, self._content = bytes(self._content), bytearray()
        return self._use(content)
