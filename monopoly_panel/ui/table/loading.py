"""The long work that comes before a table, a replay or a review can be shown."""

from collections import deque
from collections.abc import Callable

from monopoly_panel.background import SharedWork, in_turn
from monopoly_panel.coach.review import Review, Reviewer
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.odds.chain import study
from monopoly_panel.offline.autosave import Autosave, saved_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.ui.routes import OWN, Loader, Place
from monopoly_panel.ui.visit import Visit

NOT_SAVED = Message(
    "That game is not saved for this browser. To play with someone elsewhere, use Play online."
)
NOT_SAVED_HERE = Message("That game is not saved in this browser.")
# A whole table asks for the same review at once, and a reload asks again.
_recent_reviews = deque[tuple[Game, SharedWork[Review]]](maxlen=16)


def start_game(
    visit: Visit, make: Callable[[Progress], OfflineGame], must_save: bool = False
) -> None:
    """Go to its table. It may be a long game, so it is made and first saved in the background."""
    library = visit.library

    def prepare(progress: Progress) -> OfflineGame:
        offline = make(progress)
        study(offline.game.board)
        if library:
            Autosave(offline, library.games).save(must_save)
        return offline

    async def load(progress: Progress) -> Place:
        return Place("table", {"offline": await in_turn(prepare, progress)})

    visit.go_to(load)


async def read_save(visit: Visit, game_id: str, progress: Progress) -> OfflineGame | None:
    """None stands for the game that the app was given in code. Raises RefusalError."""
    if game_id == OWN:
        return None
    offline = await in_turn(saved_game, visit.stored_library().games, game_id, progress)
    if offline is None and visit.opening.route not in ("table", "replay"):
        raise RefusalError(NOT_SAVED if visit.page.offers_online else NOT_SAVED_HERE)
    return offline


def replay_place(offline: OfflineGame, game_id: str, move: int = 0) -> Place:
    (driver := ReplayDriver(offline)).go_to(move)
    back = Place("table", {"offline": offline})
    return Place("replay", {"driver": driver, "source": {"replay": game_id or OWN}, "back": back})


async def review_of(replay: Place | Loader, progress: Progress) -> Place:
    """Any other Place is left as it is. A replay that is at its start goes to the worst mistake."""
    place = replay if isinstance(replay, Place) else await replay(progress)
    if place.route != "replay" or "review" in place.arguments:
        return place
    driver = place.arguments["driver"]
    review = await _work_for(driver.whole_game()).result(progress)
    driver.go_to(driver.move or review.first_look(driver.seats))
    return Place("replay", {**place.arguments, "review": review})


def _work_for(game: Game) -> SharedWork[Review]:
    for known, work in _recent_reviews:
        if known.state == game.state and known.history == game.history:
            return work

    def review(progress: Progress) -> Review:
        reviewer = Reviewer(game)
        while (share := reviewer.advance()) < 1:
            progress(share)
        return reviewer.review

    _recent_reviews.append((game := game.copy(), work := SharedWork(review)))
    return work
