"""Saved games: this visitor's own, and one that they upload."""

from functools import partial

from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.files import MAX_UPLOAD_BYTES
from monopoly_panel.offline.autosave import uploaded_game
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.upload import Upload
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.home.my_games import MyGames
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.table.starting import find_table
from monopoly_panel.ui.visit import Visit


class SavesScreen(Screen):
    def __init__(self, visit: Visit, problem: RefusalError | None = None) -> None:
        super().__init__(visit, address={"screen": "saves"})
        say, library = self.say, visit.library
        games = [self.adopt(MyGames(visit, library.games)).layout] if library else []
        upload = Upload(say, say("Upload a saved game"), MAX_UPLOAD_BYTES, self._open_upload)
        self.layout = box(
            "page narrow",
            self.heading(say("Saved games")),
            html(markup.text(say.error(problem) if problem else "", "banner warning")),
            box("panel", *games, upload),
        )

    def _open_upload(self, content: bytes) -> None:
        self.visit.go_by(partial(find_table, self.visit, partial(uploaded_game, content)))
