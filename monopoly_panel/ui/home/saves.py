"""Saved games: this visitor's own, and one that they upload."""

from functools import partial

from monopoly_panel.errors import RefusalError, SaveError
from monopoly_panel.offline.autosave import offline_game_from
from monopoly_panel.storage.autosaves import SavedGame
from monopoly_panel.ui import markup
from monopoly_panel.ui.addresses import Route, route_to
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import box, html, set_html, upload
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit


def continue_game(visit: Visit, game_id: str, replay: bool = False) -> None:
    route = route_to({"replay" if replay else "game": game_id}, visit, Route())
    visit.go(route.screen, **route.arguments)


def _open_upload(visit: Visit, content: bytes) -> None:
    try:
        offline = offline_game_from(content)
    except SaveError as error:
        visit.go("saves", problem=error)
    else:
        visit.go("table", offline=offline)


class SavesScreen(Screen):
    def __init__(self, visit: Visit, problem: RefusalError | None = None) -> None:
        super().__init__(visit, address={"screen": "saves"})
        say = self.say
        self._games, self._empty = Choices(), html()
        self.layout = box(
            "page narrow",
            self.heading(say("Saved games")),
            html(markup.text(say.error(problem) if problem else "", "banner warning")),
            box("panel", self._empty, self._games),
            box("panel", upload(say("Upload a saved game"), partial(_open_upload, visit))),
        )

    @follows("visit.key")
    def _draw_games(self) -> None:
        games = self.visit.saves.games() if self.visit.saves else []
        words = "" if games else self.say("Your games are saved here after every move.")
        set_html(self._empty, markup.text(words, "muted"))
        self._games.offer(choice for game in games for choice in self._choices(game))

    def _choices(self, game: SavedGame) -> list[Choice]:
        say = self.say
        stage = say("Finished") if game.is_over else say("Round {number}", number=game.round)
        row = Row(game.id, ", ".join(game.names), f"{say.known(game.board)} · {stage}")
        ways = {say("Replay"): True} | ({} if game.is_over else {say("Continue"): False})
        return [
            Choice(
                label,
                partial(continue_game, self.visit, game.id, replay),
                key=f"{row.key} {replay}",
                full_name=f"{label}: {row.title}",
                row=row,
            )
            for label, replay in ways.items()
        ]
