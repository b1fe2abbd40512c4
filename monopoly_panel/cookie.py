"""Keeps a second copy of a browser's secret in a cookie.

Local storage belongs to one port, and Safari may clear it after a week. A cookie that the server
sets has neither limit. The page restores each copy from the other.
"""

from tornado.web import HTTPError, RequestHandler

from monopoly_panel.storage.keys import is_secret, new_secret

COOKIE, PATH = "monopoly_panel_secret", "monopoly-secret"
KEPT_DAYS = 400  # the longest that browsers allow; each visit renews it


class SecretCookie(RequestHandler):
    def post(self) -> None:
        # A page of another site can neither send this header nor read the answer.
        if (stored := self.request.headers.get("X-Monopoly-Secret")) is None:
            raise HTTPError(400)
        secret = next(filter(is_secret, [stored, self.get_cookie(COOKIE, "")]), new_secret())
        self.set_cookie(
            COOKIE,
            secret,
            expires_days=KEPT_DAYS,
            httponly=True,
            samesite="Lax",
            secure=self.request.protocol == "https",
        )
        self.set_header("Cache-Control", "no-store")
        self.write({"secret": secret})

    def check_xsrf_cookie(self) -> None:
        """The header does that job."""
