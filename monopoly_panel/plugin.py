"""The game's own addresses, for `panel serve --plugins monopoly_panel.plugin`."""

from monopoly_panel import cookie, health

ROUTES = [*health.ROUTES, (f"/{cookie.PATH}", cookie.SecretCookie, {})]
