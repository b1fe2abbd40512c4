"""Runs the app under Panel's server."""

import gc
import ipaddress
import os
import webbrowser
from urllib.parse import urlsplit

import ifaddr
from panel.io.server import get_server
from tornado.httputil import HTTPServerRequest
from tornado.web import GZipContentEncoding, OutputTransform

from monopoly_panel import health
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.rooms.limits import rates_in_force
from monopoly_panel.storage.database import Database, database_url
from monopoly_panel.text.language import language, language_codes
from monopoly_panel.ui.entry import play
from monopoly_panel.ui.hosting.template import PUBLIC_URL_VARIABLE, TITLE
from monopoly_panel.ui.markup import TEMPLATES
from monopoly_panel.ui.routes import ROUTES
from monopoly_panel.ui.visit import LOOPBACK

MAX_MESSAGE_BYTES = 8_000_000
EVERY_INTERFACE = ("0.0.0.0", "::", "")


class _AdmitOwnPages(OutputTransform):
    """Lets a page of this server open its socket, by whatever name or port it was reached.

    Tornado 6.6 does so itself. Version 6.5 asks Bokeh's list whenever there is an origin.
    """

    def __init__(self, request: HTTPServerRequest) -> None:
        if request.headers.get("Origin", "").lower().partition("://")[2] == request.host.lower():
            del request.headers["Origin"]


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces. Home networks come first."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    addresses = map(ipaddress.IPv4Address, found)
    usable = [ip for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    return sorted(map(str, usable), key=lambda address: not address.startswith("192.168."))


def hosts_for(address: str) -> list[str]:
    """The names under which a server that listens on this address can be reached."""
    if address in EVERY_INTERFACE:
        return ["localhost", *own_addresses()]
    if address in ("127.0.0.1", "localhost"):
        return ["localhost"]
    return [f"[{address}]" if ":" in address else address]


def _warm_up() -> None:
    """Read now what the first visitor to each screen would otherwise keep the rest waiting for."""
    play(["Asha", "Rafi"]).get_root()
    for route in ROUTES.values():
        route.import_screen()
    for code in language_codes():
        language(code)
    for board_id in BUILT_IN:
        built_in(board_id)
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)


def serve(address: str, port: int, open_browser: bool, public_url: str | None = None) -> None:
    """Raises ValueError for an unusable database or limit, and OSError for a busy port."""
    rates_in_force()
    Database(database_url()).close()
    hosts = hosts_for(address)
    # Without a port, Bokeh would take an origin to mean port 80.
    origins = [f"{host}:{port}" for host in (*hosts, "127.0.0.1") if ":" not in host]
    server = get_server(
        {"/": play},
        address="" if address == "::" else address,
        port=port,
        websocket_origin=origins + ([urlsplit(public_url).netloc] if public_url else []),
        title=TITLE,
        use_xheaders=bool(public_url),
        extra_patterns=[*health.ROUTES],
        transforms=[_AdmitOwnPages, GZipContentEncoding],
        websocket_compression_level=1,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        # Also how long a locked phone may leave a ping unanswered, and keep its socket.
        websocket_ping_interval=25,
        session_token_expiration=3600,
    )
    urls = [f"http://{host}:{server.port}/" for host in hosts]
    shared = (
        [public_url]
        if public_url
        else [url for url in urls if urlsplit(url).hostname not in LOOPBACK]
    )
    print(f"{TITLE} is at {urls[0]}")
    for url in shared:
        os.environ.setdefault(PUBLIC_URL_VARIABLE, url)
        print(f"To share: {url}")
    print("Press Ctrl+C to stop.", flush=True)
    _warm_up()
    # Collecting garbage stops every room, so spare it what the imports made, and do it less.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    server.start()
    if open_browser:
        server.io_loop.run_in_executor(None, webbrowser.open, urls[0])
    server.io_loop.start()
