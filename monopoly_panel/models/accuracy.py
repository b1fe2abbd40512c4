"""Each player's accuracy in the finished games that a visitor has reviewed."""

from hashlib import sha256
from itertools import takewhile

from monopoly_panel.coach.review import Review
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.notes import Note

GAMES_KEPT, GAMES_SHOWN = 50, 5


def earlier_accuracy(
    library: Library | None, driver: ReplayDriver, review: Review
) -> dict[str, list[float]]:
    """Record this game's figures, and give each person's in the games before, the latest first."""
    game, note = driver.whole_game(), Note(library.notes if library else None, "accuracy")
    key = sha256(f"{game.state.luck.seed} {game.state.moves}".encode()).hexdigest()[:16]
    figures = {
        seat.name: round(figure, 3)
        for seat, figure in zip(driver.seats, review.accuracy, strict=True)
        if seat.bot is None and figure is not None
    }
    if figures and game.winner is not None and key not in note.data:
        note.update(lambda games: dict([*games.items()][1 - GAMES_KEPT :]) | {key: figures})
    before = [*takewhile(lambda pair: pair[0] != key, note.data.items())][::-1]
    rows = {name: [other[name] for _, other in before if name in other] for name in figures}
    return {name: row[:GAMES_SHOWN] for name, row in rows.items() if row}
