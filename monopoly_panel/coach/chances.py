"""Who is winning."""

from monopoly_panel.arguments import MAX_GAMES, read_game, seed_or_any
from monopoly_panel.bots.winning import chances_in, played_on
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.game import Game

MAX_ROLLOUTS = 10**6
ROLLOUTS_AT_ONCE = 256
# A rollout that lasts longer than this may never end, so the estimate finishes it.
MAX_TURNS = 600


@suggesting
def win_chances(game: Game, rollouts: int | None = 0, seed: int | None = None) -> list[float]:
    """Each seat's chance of winning, from what every player can see. They sum to 1.

    By default a learnt estimate answers at once. With `rollouts`, normal bots play on that many
    times, with dice made from `seed` and never the game's own.
    """
    game = read_game(Field(game, "game"))
    count = Field(rollouts, "rollouts").otherwise(0).whole(0, MAX_ROLLOUTS)
    if not count or game.winner is not None:
        return [*map(float, chances_in([game.state])[0])]
    first = seed_or_any(seed) * MAX_GAMES
    seeds = range(first, first + count)
    lots = (seeds[at : at + ROLLOUTS_AT_ONCE] for at in range(0, count, ROLLOUTS_AT_ONCE))
    totals = [played_on(game.state, game.memory, lot, MAX_TURNS).sum(0) for lot in lots]
    return [float(sum(seat)) / count for seat in zip(*totals, strict=True)]
