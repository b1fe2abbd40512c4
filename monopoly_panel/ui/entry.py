"""The functions that a notebook or a script calls to get something to display."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from monopoly_panel.analysis.workers import progress_bar
from monopoly_panel.arguments import read_game
from monopoly_panel.bots.bot import ALL_LEVELS, BotLike
from monopoly_panel.coach.review import Review, Reviewer
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.errors import reported_as
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board
from monopoly_panel.formats.files import PathLike, write_atomically
from monopoly_panel.formats.lessons import LessonError
from monopoly_panel.formats.position_code import is_code
from monopoly_panel.game import Game
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.messages import Message
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.models.drivers.reuse import Course, Drivers, LessonLike, lesson_from
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.offline.autosave import game_in_file
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import STANDS_IN, Seat, human_seats, seats_for
from monopoly_panel.storage.places import FIRST_HOSTED
from monopoly_panel.text import language as languages
from monopoly_panel.ui.application import App
from monopoly_panel.ui.hosting.output import set_up_panel
from monopoly_panel.ui.learn.handout import handout_html
from monopoly_panel.ui.navigation import Opening
from monopoly_panel.ui.routes import OWN, Place

MAX_COURSE = 100


@suggesting
def play(
    players: Sequence[str | BotLike] | None = None,
    board: BoardLike = DEFAULT_BOARD,
    *,
    seed: int | None = None,
    settings: Settings | Mapping[str, Any] | None = None,
    game: Game | PathLike | None = None,
    speed: str = "normal",
    language: str | None = None,
) -> App:
    """The whole app from its first screen or, given players, straight to a table.

    `players` are names and bots. With `game`, play goes on from a Game, a saved one's path or a
    position's code. Its own names stay, and so do its bots, unless `players` says who has each
    seat. With no `language`, such as "bn", it follows the browser.

    >>> table = mp.play(["Asha", mp.Bot("normal")], seed=7)
    >>> events = table.apply("roll")
    """
    set_up_panel()
    if game is None and (isinstance(players, Game) or is_code(players)):
        players, game = None, cast(Game, players)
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
        game = _game_from(game, seed)
        seats = seats_for(players, game) if players else [*game.seats] or human_seats(game)
    for hint in _hints(seats):
        warnings.warn(hint, stacklevel=3)
    drivers = Drivers()
    drivers.for_game(OfflineGame(game, seats, speed=speed), from_code=True)
    return App(Opening(Place("table"), language), drivers)


def _game_from(given: object, seed: int | None = None) -> Game:
    if isinstance(given, str | os.PathLike):
        return Game.from_code(str(given), seed) if is_code(given) else Game.load(given)
    return read_game(Field(given, "game"))


def _hints(seats: Sequence[Seat]) -> Iterator[str]:
    for seat in seats:
        if seat.bot is None and (level := seat.name.casefold()) in ALL_LEVELS:
            yield f'A person called "{seat.name}" has a seat. For a bot, write mp.Bot("{level}").'
    if own := [seat.stands_in_for for seat in seats if seat.stands_in_for]:
        yield (
            f"{Message(STANDS_IN, names=own)} To seat yours again, list the players too:"
            ' mp.play(["Asha", my_bot], game=...).'
        )


class LessonsApp(App):
    """What `mp.learn` gives: the lessons' screen, which can also be printed."""

    def to_handout(self, path: PathLike, language: str | None = None, answers: bool = True) -> None:
        """Write the lesson or the course as one HTML file to print. The answers come last.

        >>> mp.learn([2, 4]).to_handout("handout.html")
        """
        say, opening = (
            languages.language(language or self.language or languages.ENGLISH),
            self._opening,
        )
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError("A handout is an .html file. For a PDF, print it from a browser.")
        source = opening.place.arguments.get("source")
        if not (course := opening.course or (source and {_number_of(source): source})):
            raise ValueError("Choose what to print first, as in mp.learn(4) or mp.learn([2, 4]).")
        lessons = {number: lesson_from(one, opening.board, say) for number, one in course.items()}
        write_atomically(path, handout_html(say, lessons, answers))


@suggesting
def learn(
    lesson: LessonLike | Iterable[LessonLike] | None = None,
    board: BoardLike | None = None,
    *,
    language: str | None = None,
) -> LessonsApp:
    """All the courses, one lesson, or a course of the lessons in a list, in that order.

    A lesson is a built-in one's number, the path of a lesson file, or a dict with a file's keys.

    >>> own = {"title": "Prices", "steps": [{"text": "**Banani** costs {price('Banani')}."}]}
    >>> course = mp.learn([2, 4, own])
    """
    set_up_panel()
    chosen = None if board is None else load_board(board)
    if lesson is None:
        return LessonsApp(Opening(Place("course"), language, chosen))
    drivers, say = Drivers(), languages.language(language or languages.ENGLISH)
    course: Course = {}
    if isinstance(lesson, str | Mapping) or not isinstance(lesson, Iterable):
        first = _source_of(Field(lesson, "lesson"))
        place, number = Place("lesson", {"source": first, "board": chosen}), 0
    else:
        course = _course_of(Field([*lesson], "lesson"), chosen, say)
        place, (number, first) = Place("course"), next(iter(course.items()))
    usual = load_board() if isinstance(first, int) else None
    drivers.for_lesson(first, chosen or usual, say, number=number)
    return LessonsApp(Opening(place, language, chosen, course=course), drivers)


def _source_of(field: Field) -> LessonLike:
    given = field.value
    if isinstance(given, str | os.PathLike | Mapping):
        return deepcopy(given)
    return field.whole()


def _number_of(source: LessonLike) -> int:
    """That of a lesson of one's own comes from its title, so that progress outlasts an edit."""
    if isinstance(source, Lesson):
        return FIRST_HOSTED + crc32(source.title.encode())
    return source if isinstance(source, int) else 0


def _course_of(field: Field, board: Board | None, say: languages.Language) -> Course:
    course: dict[int, LessonLike] = {}
    for item in field.items(1, MAX_COURSE):
        with reported_as(LessonError, item.key):
            lesson = lesson_from(source := _source_of(item), board, say)
        source = source if isinstance(source, int) and source in LESSON_FILES else lesson
        if (number := _number_of(source)) in course:
            item.fail(Message("This is given twice."))
        course[number] = source
    return course


def replay(game: Game | PathLike) -> App:
    """Step through a game, or a saved one, and play on from any point.

    >>> replay = mp.replay(mp.simulate(["hard", "easy"], games=1, seed=1).game(0))
    >>> replay.model.move = 20
    """
    set_up_panel()
    return App(Opening(Place("replay", {"driver": _replay_of(game), "source": {"replay": OWN}})))


def _replay_of(game: Game | PathLike) -> ReplayDriver:
    if isinstance(game, str | os.PathLike) and not is_code(game):
        return ReplayDriver(game_in_file(game))
    game = _game_from(game)
    return ReplayDriver(OfflineGame(game.copy(), game.seats))


class ReviewApp(App):
    """A review's screen, which also holds its figures."""

    def __init__(self, driver: ReplayDriver, found: Review, language: str | None) -> None:
        arguments = {"driver": driver, "source": {"replay": OWN}, "review": found}
        super().__init__(Opening(Place("replay", arguments), language))
        self.chances, self.mistakes, self.luck = found.chances, found.mistakes, found.luck
        self.best_moves, self.rolls, self.accuracy = found.best_moves, found.rolls, found.accuracy


@suggesting
def review(
    game: Game | PathLike, *, language: str | None = None, progress: bool = True
) -> ReviewApp:
    """Who was winning at each move of a game or a saved one, its worst decisions, and its luck.

    >>> game = mp.Game(["Asha", "Rafi"], seed=7)
    >>> events = game.apply("roll")
    >>> len(mp.review(game).chances)
    2
    """
    set_up_panel()
    driver = _replay_of(game)
    reviewer = Reviewer(driver.whole_game())
    with progress_bar(100, "%", shown=progress) as bar:
        while (share := reviewer.advance()) < 1:
            bar.update(int(100 * share) - bar.n)
    driver.go_to(reviewer.review.first_look(driver.seats))
    return ReviewApp(driver, reviewer.review, language)


def show_odds(board: BoardLike = DEFAULT_BOARD) -> App:
    """The landing odds as a heat map, with a chart of each group's return.

    >>> mp.show_odds("dhaka")
    <Bangladeshi Monopoly, showing the odds>
    """
    set_up_panel()
    return App(Opening(Place("odds", {"board": load_board(board)}), board=load_board(board)))


def edit_board(board: BoardLike | None = None) -> App:
    """The board editor. With no board, it opens the one that was edited last.

    >>> mp.edit_board("world")
    <Bangladeshi Monopoly, showing the board editor>
    """
    set_up_panel()
    return App(Opening(Place("editor", {"board": None if board is None else load_board(board)})))
