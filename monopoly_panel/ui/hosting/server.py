"""Runs the app under Panel's server."""

import gc
import os
import webbrowser
from urllib.parse import urlsplit

from panel.io.server import get_server
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.web import GZipContentEncoding, OutputTransform

from monopoly_panel import cookie, plugin
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.network import EVERY_INTERFACE, LOOPBACK, SHARING, hosts_for
from monopoly_panel.rooms.limits import rates_in_force
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.storage.quota import quota_in_force
from monopoly_panel.text.language import language, language_codes
from monopoly_panel.ui.entry import play
from monopoly_panel.ui.hosting.connections import CloseWhenDone, LimitedServer
from monopoly_panel.ui.hosting.logs import hide_keys_in_logs
from monopoly_panel.ui.hosting.template import PUBLIC_URL_VARIABLE, TITLE
from monopoly_panel.ui.markup import TEMPLATES
from monopoly_panel.ui.routes import ROUTES

MAX_MESSAGE_BYTES = 8_000_000


class _AdmitOwnPages(OutputTransform):
    """Lets a page of this server open its socket, by whatever name or port it was reached.

    Tornado 6.6 does so itself. Version 6.5 asks Bokeh's list whenever there is an origin.
    """

    def __init__(self, request: HTTPServerRequest) -> None:
        if request.headers.get("Origin", "").lower().partition("://")[2] == request.host.lower():
            del request.headers["Origin"]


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
    quota_in_force()
    shared_database()
    hide_keys_in_logs()
    HTTPServer.configure(LimitedServer)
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
        extra_patterns=[*plugin.ROUTES],
        exclude_cookies=[cookie.COOKIE],  # or Bokeh would write it into the page
        transforms=[_AdmitOwnPages, CloseWhenDone, GZipContentEncoding],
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
    SHARING.is_on = address in EVERY_INTERFACE
    if public_url:
        os.environ.setdefault(PUBLIC_URL_VARIABLE, public_url)
    for url in shared:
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
