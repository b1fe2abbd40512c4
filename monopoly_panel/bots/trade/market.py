"""Who wants which streets from whom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from operator import attrgetter, itemgetter
from typing import Any

from monopoly_panel.bots.appraisal import Assets, Deeds, appraisal_of
from monopoly_panel.bots.trade.prices import price_of
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.state import MAX_PLAYERS, Player, State


@dataclass(frozen=True, slots=True)
class TradeTarget:
    """Streets of one group, all with one owner, that a player needs to complete the group."""

    holder: int
    streets: Assets
    missing: int  # how many of the group's streets the player lacks, these included
    gain: int  # what they would add to the player's bonus
    loss: int  # and take from the holder's
    least_outlay: int  # to buy them, even mortgaged, from a sound holder, and build one house
    # If only these two share the group: the holder's target for the player's part.
    key: "TradeTarget | None"


# Enough for three streets among eight players. A custom board can have far larger groups.
MAX_SPLITS_KEPT = 512
Holders = tuple[int, ...]
BySeat = list[list[TradeTarget]]
_NEAREST_DONE = attrgetter("missing")


class Market:
    """Finds trade targets, and caches them for each way that a group is split among players."""

    def __init__(self, board: Board) -> None:
        self._values = appraisal_of(board)
        self._groups: list[tuple[Deeds, Callable[[Any], Holders], dict[Holders, BySeat]]] = [
            (group, itemgetter(*sorted(group)), {}) for group in board.groups if len(group) > 1
        ]
        self._latest: tuple[list[int | None], dict[int, list[TradeTarget]]] = [], {}

    def targets(self, state: State, player: Player) -> list[TradeTarget]:
        """The targets in each fully sold group that the player has part of, nearest done first."""
        owners, by_seat = self._latest  # assets seldom change hands
        if owners != state.owners:
            owners, by_seat = self._latest = state.owners.copy(), {}
        if player.seat not in by_seat:
            by_seat[player.seat] = self._find_targets(state, player)
        return by_seat[player.seat]

    def _find_targets(self, state: State, player: Player) -> list[TradeTarget]:
        found: list[TradeTarget] = []
        deeds = player.assets
        for group, holders_in, known in self._groups:
            if not deeds.isdisjoint(group) and None not in (holders := holders_in(state.owners)):
                by_seat = known.get(holders) or self._work_out(group, holders, known)
                found += by_seat[player.seat]
        if len(found) > 1:
            found.sort(key=_NEAREST_DONE)
        return found

    def _work_out(self, group: Deeds, holders: Holders, known: dict[Holders, BySeat]) -> BySeat:
        targets: BySeat = [[] for _ in range(MAX_PLAYERS)]
        parts: dict[int, Deeds] = {}
        for position, seat in zip(sorted(group), holders, strict=True):
            parts[seat] = parts.get(seat, frozenset()) | {position}
        for seat, holder in permutations(sorted(parts), 2):
            key = self._target(group, parts, holder, seat) if len(parts) == 2 else None
            targets[seat].append(self._target(group, parts, seat, holder, key))
        if len(known) < MAX_SPLITS_KEPT:
            known[holders] = targets
        return targets

    def _target(
        self,
        group: Deeds,
        parts: dict[int, Deeds],
        seat: int,
        holder: int,
        key: TradeTarget | None = None,
    ) -> TradeTarget:
        values, own, theirs = self._values, parts[seat], parts[holder]
        gain, loss = values.bonus(own | theirs) - values.bonus(own), values.bonus(theirs)
        price = price_of(values.face_value(theirs, mortgaged=theirs), -loss, gain)
        outlay = price + values.board.spaces[min(theirs)].house_cost
        return TradeTarget(holder, tuple(sorted(theirs)), len(group - own), gain, loss, outlay, key)


def keys_for(targets: list[TradeTarget], holder: int) -> list[TradeTarget]:
    """The player's streets that would complete a group for `holder`, nearest done first."""
    keys = []
    for target in targets:
        if target.key and target.holder == holder:
            keys.append(target.key)
    if len(keys) > 1:
        keys.sort(key=lambda key: (key.missing, key.streets))
    return keys


market_of = lru_cache(32)(Market)
