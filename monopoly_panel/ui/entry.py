"""The functions that a notebook or a script calls to get something to display."""

from collections.abc import Mapping, Sequence
from typing import Any

from monopoly_panel.analysis.workers import progress_bar
from monopoly_panel.bots.bot import BotLike
from monopoly_panel.coach.review import Review, Reviewer
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.fields import suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board
from monopoly_panel.formats.files import PathLike
from monopoly_panel.game import Game
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.models.drivers.reuse import Drivers
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.offline.autosave import game_in_file
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import learners_seats, seats_for
from monopoly_panel.text import language as languages
from monopoly_panel.ui.application import App
from monopoly_panel.ui.hosting.notebook import set_up_panel
from monopoly_panel.ui.navigation import Opening
from monopoly_panel.ui.routes import OWN, Place


@suggesting
def play(
    players: Sequence[str | BotLike] | None = None,
    board: BoardLike = DEFAULT_BOARD,
    *,
    seed: int | None = None,
    settings: Settings | Mapping[str, Any] | None = None,
    game: Game | None = None,
    speed: str = "normal",
    language: str | None = None,
) -> App:
    """The whole app from its first screen or, given players, straight to a table.

    `players` are names and bots. With `game`, play goes on from that game or scenario: its own
    names stay, and `players`, if given, says which seats are bots. With no `language`, such as
    "bn", it follows the browser.
    """
    set_up_panel()
    if players is None and game is None:
        if (board, settings, seed, speed) == (DEFAULT_BOARD, None, None, "normal"):
            return App(Opening(Place(), language))
        rules = as_settings(settings or None)
        choices: dict[str, Any] = {
            "board": load_board(board),
            "settings": rules,
            "seed": seed,
            "speed": speed,
        }
        Lobby(**choices)  # bad ones are refused here, and not on a page
        return App(Opening(Place(), language, lobby=choices))
    if game is None:
        seats = seats_for(players or [])
        game = Game([seat.name for seat in seats], board, seed, settings)
    else:
        seats = seats_for(players or [player.name for player in game.players], game)
    drivers = Drivers()
    drivers.for_game(OfflineGame(game, seats, speed=speed), from_code=True)
    return App(Opening(Place("table"), language), drivers)


@suggesting
def learn(
    lesson: int | PathLike | None = None,
    board: BoardLike | None = None,
    *,
    language: str | None = None,
) -> App:
    """The courses; or one lesson, by its number or by the path of a lesson file."""
    set_up_panel()
    chosen = None if board is None else load_board(board)
    if lesson is None:
        return App(Opening(Place("course"), language, chosen))
    drivers, say = Drivers(), languages.language(language or languages.ENGLISH)
    drivers.for_lesson(lesson, (chosen or load_board()) if isinstance(lesson, int) else chosen, say)
    place = Place("lesson", {"source": lesson, "board": chosen})
    return App(Opening(place, language, chosen), drivers)


def replay(game: Game | PathLike) -> App:
    """Step through a game, or a saved one, and play on from any point."""
    set_up_panel()
    return App(Opening(Place("replay", {"driver": _replay_of(game), "source": {"replay": OWN}})))


def _replay_of(game: Game | PathLike) -> ReplayDriver:
    if isinstance(game, Game):
        return ReplayDriver(OfflineGame(game.copy(), learners_seats(game)))
    return ReplayDriver(game_in_file(game))


class ReviewApp(App):
    """A review's screen, which also holds its figures."""

    def __init__(self, driver: ReplayDriver, found: Review, language: str | None) -> None:
        arguments = {"driver": driver, "source": {"replay": OWN}, "review": found}
        super().__init__(Opening(Place("replay", arguments), language))
        self.chances, self.mistakes, self.luck = found.chances, found.mistakes, found.luck


@suggesting
def review(
    game: Game | PathLike, *, language: str | None = None, progress: bool = True
) -> ReviewApp:
    """Who was winning at each move of a game or a saved one, its worst decisions, and its luck."""
    set_up_panel()
    driver = _replay_of(game)
    reviewer = Reviewer(driver.whole_game())
    with progress_bar(100, "%", shown=progress) as bar:
        while (share := reviewer.advance()) < 1:
            bar.update(int(100 * share) - bar.n)
    driver.go_to(reviewer.review.first_look(driver.seats))
    return ReviewApp(driver, reviewer.review, language)


def show_odds(board: BoardLike = DEFAULT_BOARD) -> App:
    """The landing odds as a heat map, with a chart of each group's return."""
    set_up_panel()
    return App(Opening(Place("odds", {"board": load_board(board)}), board=load_board(board)))


def edit_board(board: BoardLike | None = None) -> App:
    """The board editor. With no board, it opens the one that was edited last."""
    set_up_panel()
    return App(Opening(Place("editor", {"board": None if board is None else load_board(board)})))
