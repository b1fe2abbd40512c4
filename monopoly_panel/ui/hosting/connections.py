"""Keeps a server within the number of sockets that its system allows."""

import logging
import sys
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders
from tornado.iostream import IOStream
from tornado.web import OutputTransform

logger = logging.getLogger(__name__)
WANTED_FILES = 10_240  # the most that macOS gives
WINDOWS_SOCKETS = 512  # select() fails beyond that
SPARE_FILES = 40  # for the database, and for reading the game's own files
IDLE_SECONDS = 10  # for a connection on which nothing is asked; Tornado would wait an hour
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 10\r\nRefresh: 10\r\nConnection: close\r\n"
    b"Content-Type: text/plain; charset=utf-8\r\n\r\n"
) + "The server is full. Trying again…\nসার্ভারে জায়গা নেই। আবার চেষ্টা করা হচ্ছে…\n".encode()


def raise_file_limit() -> int:
    """Ask the system for more open files, and give the number that this process may have."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource  # noqa: PLC0415 - Windows has none

    soft, hard = (
        WANTED_FILES * 100 if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < (wanted := min(WANTED_FILES, hard)):
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
            )
            return wanted
    return soft


class CloseWhenDone(OutputTransform):
    """Without this, a browser keeps five more sockets open beside its page's websocket."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")
        return status_code, headers, chunk


class LimitedServer(HTTPServer):
    """Turns a connection away when no socket can be spared, so that the open pages go on."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        self._most, self._streams = raise_file_limit() - SPARE_FILES, set[IOStream]()
        options["idle_connection_timeout"] = IDLE_SECONDS
        super().initialize(*arguments, **options)

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._streams = {other for other in self._streams if not other.closed()}
        if len(self._streams) < self._most:
            self._streams.add(stream)
            super().handle_stream(stream, address)
            return
        logger.warning("A visitor was turned away, as all %d sockets are in use.", self._most)
        with suppress(OSError):
            stream.socket.send(_FULL)
            stream.socket.recv(65_536)  # closing with a request unread would lose the answer
        stream.close()
