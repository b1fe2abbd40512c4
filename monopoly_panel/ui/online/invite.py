"""Links with their QR codes: into a room or a class, or to a person's own things."""

import ipaddress
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

import param
import segno
from markupsafe import Markup
from panel.viewable import Viewable

from monopoly_panel.network import LOOPBACK, SHARING
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.sharing import ShareLink
from monopoly_panel.ui.components.widgets import Picker
from monopoly_panel.ui.screen import Section
from monopoly_panel.ui.visit import Visit


@lru_cache(64)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return not ipaddress.ip_address(host).is_global
    return host.endswith(".local")


class Links(Section):
    """Words this server's links. On the server's own machine, it offers other addresses."""

    address = param.String(doc="The server's, as other devices can reach it.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._picker = Picker(self.say("Address for phones"), self._choose)
        self.poll()

    def __panel__(self) -> Viewable:
        return self._picker.widget  # type: ignore[no-any-return]

    def poll(self) -> None:
        self.address = self.visit.address
        found = SHARING.addresses() if self.visit.is_on_server else {}
        options = {f"{ip} ({name})": ip for ip, name in found.items() if len(found) > 1}
        self._picker.offer(options, urlsplit(self.address).hostname)

    def invitation(self, kind: str, code: str) -> str:
        """`kind` is "room" or "class"."""
        return self._render("invite", f"{kind}={code}", is_class=kind == "class", code=code)

    def share_buttons(self, kind: str, code: str, title: str) -> ShareLink:
        text = self.say("Join {title} for a game of Monopoly:", title=title)
        return ShareLink(self.say, url=self.param.address.rx() + f"?{kind}={code}", text=text)

    def private(self, query: str, typed: str = "") -> str:
        """For a link with a key. `typed` is its short form, if it has one."""
        return self._render("private_link", query, typed=typed)

    def _render(self, template: str, query: str, **values: object) -> str:
        link, host = f"{self.address}?{query}", urlsplit(self.address).hostname or ""
        reach = {"only_here": host in LOOPBACK, "is_local": _is_local(host)}
        return markup.render(template, self.say, link=link, qr=_qr_code(link), **reach, **values)

    def _choose(self, ip: str) -> None:
        if self.visit.is_on_server:
            SHARING.chosen = ip
        self.poll()
