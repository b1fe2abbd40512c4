"""A link between a browser and a server, on loopback, that a test can watch and spoil."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class Link:
    def __init__(self, server_port, delay=0):
        """`delay` is the seconds that a message and its answer are held up, in all."""
        self._server_port, self.delay = server_port, delay
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://localhost:{self._listener.getsockname()[1]}"
        self.bytes_down = 0
        self._sockets, self._silenced = [], set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def cut(self):
        """As a locked phone is: both ends hear that their connections are over."""
        while self._sockets:
            with self._sockets.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def go_silent(self):
        """As a change of network does: the open connections carry nothing, and say nothing."""
        self._silenced.update(self._sockets)

    def _accept(self):
        with suppress(OSError):
            while browser := self._listener.accept()[0]:
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets += [browser, server]
                for ends in ((browser, server, False), (server, browser, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target, is_down):
        on_the_way = SimpleQueue()
        threading.Thread(target=_deliver, args=(on_the_way, target), daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._silenced:
                    self.bytes_down += len(data) * is_down
                    on_the_way.put((time.monotonic() + self.delay / 2, data))
            if source not in self._silenced:
                on_the_way.put((0, b""))
        on_the_way.put(None)


def _deliver(on_the_way, target):
    with suppress(OSError):
        for due, data in iter(on_the_way.get, None):
            time.sleep(max(0, due - time.monotonic()))
            if data:
                target.sendall(data)
            else:
                target.shutdown(socket.SHUT_WR)
