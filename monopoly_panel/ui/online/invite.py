"""The link and the QR code that lead into a room or a class."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from monopoly_panel.ui import markup
from monopoly_panel.ui.visit import LOOPBACK, Visit


@lru_cache(64)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))


def invite(visit: Visit, kind: str, code: str) -> str:
    """`kind` is "room" or "class"."""
    link = f"{visit.address}?{kind}={code}"
    facts = {"link": link, "qr": _qr_code(link), "only_here": urlsplit(link).hostname in LOOPBACK}
    return markup.render("invite", visit.say, is_class=kind == "class", code=code, **facts)
