"""A file for the visitor. It goes in parts, as one large message would stop every room."""

import base64
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component, Data
from monopoly_panel.ui.components.upload import PART_BYTES
from monopoly_panel.ui.hosts.host import Host, current_host

File = tuple[str, bytes]  # its name and its content
Source = Callable[[], File | Awaitable[File]]


def file_name(title: str, suffix: str) -> str:
    return (re.sub(r'[\s\\/:*?"<>|.,]+', "-", title).strip("-")[:60] or "monopoly") + suffix


class Download(Component):
    """A button, or with no label only the way for `send` to the browser."""

    label = Data("")
    part = Data({}, doc="The piece of the file that the browser asked for.")

    _esm = script("components/download.js")

    def __init__(self, label: str = "", source: Source | None = None) -> None:
        super().__init__(label=label, css_classes=[] if label else ["carrier"])
        self._source, self._file, self._count = source, ("", b""), 0

    def send(self, source: Source) -> Awaitable[None] | None:
        """Part of the work for a click."""
        file = source()
        if not isinstance(file, tuple):
            return self._wait(current_host(), file)
        self._start(file)
        return None

    async def _wait(self, host: Host | None, file: Awaitable[File]) -> None:
        assert host
        host.run(partial(self._start, await file))

    def _start(self, file: File) -> None:
        self._file, self._count = file, self._count + 1
        self._send_from(0)

    def _send_from(self, offset: int) -> None:
        name, content = self._file
        text = base64.b64encode(content[offset : offset + PART_BYTES]).decode()
        about = {"file": self._count, "name": name, "size": len(content), "offset": offset}
        self.put(part=about | {"text": text})

    def receive(self, data: Any) -> object:
        if data == "start" and self._source:
            return self.send(self._source)
        if type(data) is int and 0 < data < len(self._file[1]):
            self._send_from(data)
        elif data == "done":
            self._file = "", b""
            self.put(part={})
        return None
