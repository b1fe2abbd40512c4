"""What a simulation found. It keeps five numbers for each game, and can play any one again."""

import csv
import math
import statistics
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from monopoly_panel.analysis.study import ORDER_BITS, BotError, Outcome, Record, Study
from monopoly_panel.drawing.report import report_html
from monopoly_panel.fields import Field
from monopoly_panel.formats.files import PathLike
from monopoly_panel.game import Game

Z_95 = 1.959964
COLUMNS = ("game", "seed", "first", "winner", "winner_name", "turns")


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate."""
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def as_text(name: str) -> str:
    """Escape a name for a CSV file, so that a spreadsheet does not run it as a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name


class Result:
    """What `mp.simulate` found. An entrant is an item of its list of players, counted from 0.

    Entrants move round the table from game to game, so an entrant's number is not its seat.

    >>> result = mp.simulate(["hard", "random"], games=4, seed=1)
    >>> result.to_dataframe()[["winner", "winner_seat"]].values.tolist()
    [[0, 0], [0, 1], [0, 0], [0, 1]]
    """

    def __init__(self, study: Study) -> None:
        self.study, self.names = study, study.names
        self._columns = Outcome(*(array("i") for _ in Outcome._fields))  # type: ignore[arg-type]
        self._observed: list[dict[str, Any]] = []  # for each game, if there is an observer

    def add(self, records: list[Record]) -> None:
        """For the package's own use: take in the next games."""
        outcomes, observed = zip(*records, strict=True)
        if self.study.observe:
            if taken := {key for row in observed for key in row} & {*self._usual_headings}:
                raise ValueError(f"observe: the results already have a column {min(taken)!r}.")
            self._observed += observed
        for column, values in zip(self._columns, zip(*outcomes, strict=True), strict=True):
            column.extend(values)  # type: ignore[attr-defined]

    def _column(self, name: str) -> "array[int]":
        column: array[int] = getattr(self._columns, name)
        return column

    @property
    def games(self) -> int:
        """How many were played."""
        return len(self._column("turns"))

    @property
    def wins(self) -> list[int]:
        """The games won by each entrant, in the order given."""
        return [self._column("winner").count(entrant) for entrant in range(len(self.names))]

    @property
    def unfinished(self) -> int:
        """The games stopped at `max_turns`, which nobody wins."""
        return self.games - sum(self.wins)

    @property
    def turns(self) -> int:
        """The player turns in all games together."""
        return sum(self._column("turns"))

    @property
    def lengths(self) -> list[int]:
        """The player turns in each game."""
        return self._column("turns").tolist()

    @property
    def win_rates(self) -> list[float]:
        """Each entrant's share of all the games."""
        return [wins / self.games for wins in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        return [wilson_interval(wins, self.games) for wins in self.wins]

    @property
    def orders(self) -> list[list[int]]:
        """For each game, the entrants in finishing order, best first.

        Those still playing rank by net worth, and then the bankrupt, the last to leave first.
        """
        return [*map(self._order, self._column("order"))]

    def _order(self, packed: int) -> list[int]:
        return [(packed >> ORDER_BITS * place) % 2**ORDER_BITS for place in range(len(self.names))]

    @property
    def mean_places(self) -> list[float]:
        """Each entrant's average place in the finishing order, where 1 is the best."""
        orders = self.orders
        return [
            statistics.fmean(order.index(entrant) + 1 for order in orders)
            for entrant in range(len(self.names))
        ]

    @property
    def _usual_headings(self) -> list[str]:
        entrants = range(len(self.names))
        places, seats = ([f"{what}_{at}" for at in entrants] for what in ("place", "seat"))
        return [*COLUMNS, *places, "winner_seat", *seats]

    @property
    def group_wins(self) -> list[tuple[int, int]]:
        """For each colour group: the games won by whoever first built on it, and those built in."""
        return [
            (
                sum(mask >> group & 1 for mask in self._column("winners_groups")),
                sum(mask >> group & 1 for mask in self._column("built_groups")),
            )
            for group in range(len(self.study.board.groups))
        ]

    def game(self, number: int) -> Game:
        """Play one game again, for `mp.replay` or to save. Raises BotError if it goes otherwise.

        >>> mp.simulate(["hard", "random"], games=4, seed=1).game(1).players[1].name
        'hard'
        """
        study, number = self.study, Field(number, "game").whole(0, self.games - 1)
        game = study.play(number)
        if study.outcome(game, number) != tuple(
            self._column(name)[number] for name in Outcome._fields
        ):
            raise BotError(
                f"Game {number} went differently this time. A bot has changed since, or it depends"
                " on the clock, on earlier games, or on a generator that it makes without a seed."
            )
        return study.with_seats(game, number)

    def rows(self) -> Iterator[dict[str, Any]]:
        """The rows of `to_dataframe`, as dicts."""
        headings, study, entrants = self._usual_headings, self.study, range(len(self.names))
        for number, (winner, turns, packed) in enumerate(
            zip(*map(self._column, ("winner", "turns", "order")), strict=True)
        ):
            order, seated = self._order(packed), [study.entrant_at(at, number) for at in entrants]
            won = (winner, self.names[winner]) if winner >= 0 else (None, "")
            values = (
                *(number, study.seed_of(number), seated[0], *won, turns),
                *(order.index(entrant) + 1 for entrant in entrants),
                seated.index(winner) if winner >= 0 else None,
                *map(seated.index, entrants),
            )
            observed = self._observed[number] if self._observed else {}
            yield dict(zip(headings, values, strict=True)) | observed

    def to_dataframe(self) -> Any:
        """A row for each game, with the game's number as its index.

        seed: the seed of the game's dice.
        first: the entrant in seat 0, who rolled first.
        winner, winner_name, winner_seat: the winning entrant, its name and its seat. They are empty
            if the game was stopped at `max_turns`.
        turns: the player turns that it took.
        place_0, place_1, ...: each entrant's place, where 1 is the best.
        seat_0, seat_1, ...: each entrant's seat.

        The columns of `observe` follow.

        >>> mp.simulate(["hard", "random"], games=2, seed=1).to_dataframe().seat_0.tolist()
        [0, 1]
        """
        import pandas as pd  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

        with_gaps = dict.fromkeys(("winner", "winner_seat"), "Int64")
        return pd.DataFrame(self.rows()).astype(with_gaps).set_index("game")

    def to_csv(self, path: PathLike) -> None:
        """Write the rows of `to_dataframe`, with a byte order mark so that Excel reads UTF-8.

        >>> mp.simulate(["hard", "random"], games=2).to_csv("games.csv")
        """
        observed = dict.fromkeys(key for row in self._observed for key in row)
        with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, [*self._usual_headings, *observed])
            writer.writeheader()
            for row in self.rows():
                texts = {key: as_text(cell) for key, cell in row.items() if isinstance(cell, str)}
                writer.writerow(row | texts)

    @property
    def headline(self) -> str:
        """The games, the board and their usual length, in one line."""
        median = statistics.median(self._column("turns"))
        return (
            f"{self.games:,} games on {self.study.board.name}: median {median:.0f} turns,"
            f" {self.unfinished:,} unfinished"
        )

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        lines = [
            f"{name:{width}}  {wins:6,} wins  {wins / self.games:6.1%}  (95%: {low:.1%} to"
            f" {high:.1%})"
            for name, wins, (low, high) in zip(self.names, self.wins, self.intervals, strict=True)
        ]
        return "\n".join([self.headline, *lines])

    def _repr_html_(self) -> str:
        rates = list(zip(self.names, self.win_rates, self.intervals, strict=True))
        return report_html(self.headline, rates, self.lengths)
