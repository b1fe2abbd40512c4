"""Serves Bokeh's and Panel's scripts, which are nearly all of a first visit, packed once."""

import asyncio
import re
from functools import cache
from pathlib import Path

import deflate
from bokeh.settings import settings
from panel.io.resources import DIST_DIR
from tornado.web import RequestHandler

YEAR = 365 * 86_400
SCRIPTS = {
    "js/bokeh.min.js": Path(settings.bokehjs_path(), "js", "bokeh.min.js"),
    "js/bokeh-widgets.min.js": Path(settings.bokehjs_path(), "js", "bokeh-widgets.min.js"),
    "extensions/panel/panel.min.js": DIST_DIR / "panel.min.js",
}


@cache
def packed(name: str) -> bytes:
    """4% smaller than Tornado's own gzip, which would also hold every room up for each visitor."""
    return bytes(deflate.gzip_compress(SCRIPTS[name].read_bytes(), 12))


class PackedScript(RequestHandler):
    ROUTE = f"/static/({'|'.join(map(re.escape, SCRIPTS))})"

    def head(self, name: str) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        if self.get_argument("v", ""):
            self.set_header("Cache-Control", f"max-age={YEAR}, immutable")

    async def get(self, name: str) -> None:
        self.head(name)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(await asyncio.to_thread(packed, name))
        else:
            self.write(SCRIPTS[name].read_bytes())
