"""What a simulation found. It keeps five numbers for each game, and can play any one again."""

import csv
import math
import statistics
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from monopoly_panel.analysis.study import ORDER_BITS, Outcome, Study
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
    def __init__(self, study: Study) -> None:
        self.study, self.names = study, study.names
        self._columns = Outcome(*(array("i") for _ in Outcome._fields))  # type: ignore[arg-type]

    def add(self, outcomes: list[Outcome]) -> None:
        for column, values in zip(self._columns, zip(*outcomes, strict=True), strict=True):
            column.extend(values)  # type: ignore[attr-defined]

    def _column(self, name: str) -> "array[int]":
        column: array[int] = getattr(self._columns, name)
        return column

    @property
    def games(self) -> int:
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
        return self._column("turns").tolist()

    @property
    def win_rates(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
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
    def _headings(self) -> list[str]:
        return [*COLUMNS, *(f"place_{entrant}" for entrant in range(len(self.names)))]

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
        """Play one game again, for `mp.replay` or to save."""
        return self.study.play(Field(number, "game").whole(0, self.games - 1))

    def rows(self) -> Iterator[dict[str, Any]]:
        """One row per game. `first`, `winner` and the n of `place_n` number the entrants from 0."""
        headings = self._headings
        for number, (winner, turns, packed) in enumerate(
            zip(*map(self._column, ("winner", "turns", "order")), strict=True)
        ):
            won = (winner, self.names[winner]) if winner >= 0 else (None, "")
            first = self.study.entrant_at(0, number)
            order = self._order(packed)
            places = [order.index(entrant) + 1 for entrant in range(len(order))]
            values = (number, self.study.seed_of(number), first, *won, turns, *places)
            yield dict(zip(headings, values, strict=True))

    def to_dataframe(self) -> Any:
        import pandas as pd  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

        return pd.DataFrame(self.rows()).astype({"winner": "Int64"}).set_index("game")

    def to_csv(self, path: PathLike) -> None:
        with Path(path).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, self._headings)
            writer.writeheader()
            for row in self.rows():
                writer.writerow(row | {"winner_name": as_text(row["winner_name"])})

    @property
    def headline(self) -> str:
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
