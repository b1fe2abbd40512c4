"""Who is winning."""

from dataclasses import replace

from monopoly_panel.arguments import MAX_GAMES, read_game, seed_or_any
from monopoly_panel.bots.winning import chances_in, played_on
from monopoly_panel.engine.state import State
from monopoly_panel.engine.timeline import replayable
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.game import Game
from monopoly_panel.odds.time_limit import with_expected_end, with_last_round

MAX_ROLLOUTS = 10**6
ROLLOUTS_AT_ONCE = 256
# A rollout that lasts longer than this may never end, so the estimate finishes it.
MAX_TURNS = 600
Point = tuple[float, list[float]]  # a time in rounds, and each seat's chance then


@suggesting
def win_chances(game: Game, rollouts: int | None = 0, seed: int | None = None) -> list[float]:
    """Each seat's chance of winning, from what every player can see. They sum to 1.

    By default a learnt estimate answers at once. With `rollouts`, normal bots play on that many
    times, with dice made from `seed` and never the game's own.

    >>> rich = {"players": [{"name": "Asha", "cash": 30000}, "Rafi"]}
    >>> asha, rafi = mp.win_chances(mp.Game.from_scenario(rich))
    >>> asha > rafi
    True
    """
    game = read_game(Field(game, "game"))
    count = Field(rollouts, "rollouts").otherwise(0).whole(0, MAX_ROLLOUTS)
    if not count or game.winner is not None:
        return [*map(float, chances_in([game.paced])[0])]
    first = seed_or_any(seed) * MAX_GAMES
    seeds = range(first, first + count)
    lots = (seeds[at : at + ROLLOUTS_AT_ONCE] for at in range(0, count, ROLLOUTS_AT_ONCE))
    totals = [played_on(game.paced, game.memory, lot, MAX_TURNS).sum(0) for lot in lots]
    return [float(sum(seat)) / count for seat in zip(*totals, strict=True)]


def in_hindsight(game: Game, earlier: State) -> State:
    """An earlier position, with the last round that the game's pace has shown since."""
    last = game.paced.last_round if game.state.winner is None else game.state.last_round
    if game.state.settings.time_limit and not last:  # it was won before time ran out
        last = with_expected_end(replace(game.state, winner=None), game.seconds_played).last_round
    return with_last_round(earlier, last) if last else earlier


class ChancesByTurn:
    """The chances at the start of each turn of a growing game. Each is worked out once."""

    def __init__(self) -> None:
        self._replayed: Game | None = None
        self._points: list[Point] = []

    def up_to(self, game: Game, moves: int, now: list[float]) -> list[Point]:
        """The points until `state.moves` was this. The last one has the chances `now`."""
        starts = []
        if self._replayed is None:
            self._replayed = replayable(game).rewound(0)
            starts.append(self._replayed.state.copy())
        past, first = self._replayed, game.state.moves - len(game.history)
        for action in game.history[past.state.moves - first : moves - first]:
            turn = past.state.turns
            past.apply(action)
            if past.state.turns != turn:
                starts.append(past.state.copy())
        if starts:
            chances = chances_in([in_hindsight(game, start) for start in starts]).tolist()
            self._points += zip(map(_in_rounds, starts), chances, strict=True)
        return [*self._points, (_in_rounds(past.state, 0.5), now)]


def _in_rounds(state: State, of_turn: float = 0) -> float:
    return state.round + (state.turn + of_turn) / len(state.players)
