"""`/health`, for a monitor. `panel serve` takes it with `--plugins monopoly_panel.health`."""

from tornado.web import RequestHandler

from monopoly_panel.background import in_background
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.storage.database import DatabaseAwayError


class Health(RequestHandler):
    """The health check. It is public, so file paths go to the log and not into the response."""

    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        try:
            await in_background((await shared_hub()).database.check)
        except DatabaseAwayError as error:
            self.set_status(503)
            self.write({"status": "failing", "reason": str(error)})
        else:
            self.write({"status": "ok"})

    head = get


ROUTES: list[tuple[str, type[RequestHandler], dict[str, object]]] = [("/health", Health, {})]
