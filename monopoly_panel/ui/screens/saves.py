"""Saved games: this visitor's own, and one that they upload."""

from functools import partial
from pathlib import Path

from monopoly_panel.engine.errors import SaveError
from monopoly_panel.models.keeping import Keeper, table_from
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.storage.autosaves import SavedGame
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.choices import Choice, Choices, Row
from monopoly_panel.ui.parts.widgets import box, html, set_html, upload
from monopoly_panel.ui.screens.screen import Screen
from monopoly_panel.ui.visit import Visit


def continue_game(visit: Visit, content: bytes | Path, replay: bool = False) -> None:
    try:
        table = table_from(content)
    except SaveError as error:
        visit.go("saves", problem=visit.say.error(error))
        return
    if replay:
        visit.go("replay", table=ReplayTable(table.game, table.seats))
        return
    if visit.saves and isinstance(content, Path):
        Keeper(table, visit.saves, content)
    visit.go("table", table=table)


def unfinished_games(visit: Visit) -> list[SavedGame]:
    return [game for game in visit.saves.games() if not game.is_over] if visit.saves else []


class SavesScreen(Screen):
    def __init__(self, visit: Visit, problem: str = "") -> None:
        super().__init__(visit)
        say = self.say
        self._games, self._empty = Choices(), html()
        self.layout = box(
            "page narrow",
            self.heading(say("Saved games")),
            html(markup.text(problem, "banner warning")),
            box("panel", self._empty, self._games),
            box("panel", upload(say("Upload a saved game"), partial(continue_game, visit))),
        )

    def refresh(self) -> None:
        games = self.visit.saves.games() if self.visit.saves else []
        words = "" if games else self.say("Your games are saved here after every move.")
        set_html(self._empty, markup.text(words, "muted"))
        self._games.offer(choice for game in games for choice in self._choices(game))

    def _choices(self, game: SavedGame) -> list[Choice]:
        say = self.say
        stage = say("Finished") if game.is_over else say("Round {number}", number=game.round)
        row = Row(game.path.stem, ", ".join(game.names), f"{say.known(game.board)} · {stage}")
        ways = {say("Replay"): True} | ({} if game.is_over else {say("Continue"): False})
        return [
            Choice(
                label,
                partial(continue_game, self.visit, game.path, replay),
                key=f"{row.key} {replay}",
                full_name=f"{label}: {row.title}",
                row=row,
            )
            for label, replay in ways.items()
        ]
