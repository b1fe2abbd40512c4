"""Saved games: this visitor's own, one that they upload, and a file of all their things."""

from functools import partial

from panel.viewable import Viewable

from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.exports import is_zip
from monopoly_panel.formats.files import MAX_UPLOAD_BYTES
from monopoly_panel.offline.autosave import uploaded_game
from monopoly_panel.ui.components.widgets import box, upload
from monopoly_panel.ui.home.everything import Everything
from monopoly_panel.ui.home.my_games import MyGames
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.table.loading import start_game
from monopoly_panel.ui.visit import Visit


class SavesScreen(Screen):
    def __init__(self, visit: Visit, problem: RefusalError | None = None) -> None:
        super().__init__(visit, refusal=problem.told if problem else None)
        self._games = MyGames(visit, visit.library.games) if visit.library else None
        self._everything = Everything(visit, visit.library, self.poll) if visit.library else None

    def __panel__(self) -> Viewable:
        file = upload(self.say("Upload a saved game"), MAX_UPLOAD_BYTES, self._open_upload)
        return box(
            "page narrow",
            self.heading(self.say("Saved games")),
            self.banner(self.param.refusal),
            box("panel", *([self._games] if self._games else []), file),
            *([self._everything] if self._everything else []),
        )

    def poll(self) -> None:
        if self._games:
            self._games.poll()

    def _open_upload(self, content: bytes) -> None:
        if self._everything and is_zip(content):
            self._everything.import_file(content)
        else:
            start_game(self.visit, partial(uploaded_game, content), must_save=True)
