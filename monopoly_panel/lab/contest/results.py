"""What a tournament found."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

from monopoly_panel.analysis.result import as_text, wilson_interval
from monopoly_panel.fields import Field
from monopoly_panel.formats.files import PathLike
from monopoly_panel.game import Game
from monopoly_panel.lab.contest.referee import Played, Referee

STANDINGS = ("name", "games", "wins", "win_rate", "low", "high", "mean_place", "forfeits")
_FORMATTERS = dict.fromkeys(("win_rate", "low", "high"), "{:.1%}".format) | {
    "mean_place": "{:.2f}".format
}


def _frame(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> Any:
    import pandas as pd  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    return pd.DataFrame(list(rows), columns=list(columns))


class Tournament:
    def __init__(
        self, referee: Referee, entered: int, played: list[Played], rejected: dict[str, str]
    ) -> None:
        """The first `entered` of the referee's entrants compete, and the rest fill seats."""
        self._referee, self._played = referee, played
        self.names, self.seed, self.games = referee.names[:entered], referee.seed, len(played)
        self.rejected = rejected  # for each file that did not load, why

    @property
    def unfinished(self) -> int:
        """The games stopped at `max_turns`, which went to the richest."""
        return sum(not game.is_finished for game in self._played)

    @property
    def standings(self) -> Any:
        """A row for each entrant, by win rate and then mean place. The interval is of 95%."""
        places: dict[str, list[int]] = {name: [] for name in self._referee.names}
        won = Counter[str]()
        for _, _, name, place, has_won, _ in self._seatings():
            places[name].append(place)
            won[name] += has_won
        forfeits = Counter(name for _, name, *_ in self._forfeits())

        def row(name: str) -> tuple[object, ...]:
            wins, games = won[name], len(places[name])
            rates = wins / games, *wilson_interval(wins, games)
            return name, games, wins, *rates, statistics.fmean(places[name]), forfeits[name]

        table = _frame(map(row, self.names), STANDINGS).set_index("name")
        return table.sort_values(["win_rate", "mean_place"], ascending=[False, True])

    @property
    def forfeits(self) -> Any:
        """A row for each forfeit, with its cause."""
        return _frame(self._forfeits(), ("game", "name", "turn", "cause", "detail"))

    def to_dataframe(self) -> Any:
        """A row for each seat of each game. Place 1 is the best."""
        return _frame(self._seatings(), ("game", "seat", "name", "place", "won", "turns"))

    def to_csv(self, path: PathLike) -> None:
        """Write the standings as CSV, with a byte order mark so that Excel reads it as UTF-8."""
        self.standings.rename(index=as_text).to_csv(path, encoding="utf-8-sig")

    def game(self, number: int) -> Game:
        """Play one game again, for `mp.replay` or to save."""
        return self._referee.game(Field(number, "game").whole(0, self.games - 1))

    def _name_at(self, number: int, seat: int) -> str:
        return self._referee.names[self._referee.tables[number][seat]]

    def _seatings(self) -> Iterator[tuple[int, int, str, int, bool, int]]:
        for number, played in enumerate(self._played):
            for seat in range(len(played.order)):
                name, place = self._name_at(number, seat), played.order.index(seat) + 1
                yield number, seat, name, place, seat == played.winner, played.turns

    def _forfeits(self) -> Iterator[tuple[int, str, int, str, str]]:
        for number, played in enumerate(self._played):
            for seat, turn, fault, detail in played.forfeits:
                yield number, self._name_at(number, seat), turn, str(fault), detail

    @property
    def headline(self) -> str:
        return (
            f"{self.games:,} games on {self._referee.board.name} with seed {self.seed}:"
            f" {self.unfinished:,} stopped at {self._referee.limits.turns:,} turns"
        )

    def _notes(self) -> Iterator[str]:
        if fillers := self._referee.names[len(self.names) :]:
            yield f"The empty seats went to: {', '.join(fillers)}."
        for (name, cause), rows in self.forfeits.groupby(["name", "cause"]):
            first = rows.iloc[0]
            yield (
                f"{name} forfeited {len(rows):,} ({cause}), first in game {first.game} on turn"
                f" {first.turn}: {first.detail}"
            )
        yield from (f"{file} was left out: {why}" for file, why in self.rejected.items())

    def __repr__(self) -> str:
        table = self.standings.to_string(formatters=_FORMATTERS, index_names=False)
        return "\n".join([self.headline, table, *self._notes()])

    def _repr_html_(self) -> str:
        table = self.standings.to_html(formatters=_FORMATTERS, index_names=False)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes())
        return f"<p><b>{escape(self.headline)}</b></p>{table}{notes}"
