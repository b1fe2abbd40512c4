"""What assets are worth to the normal bot."""

from collections.abc import Collection
from functools import cache, lru_cache

from monopoly_panel.engine.board import HOTEL, Board
from monopoly_panel.engine.rules.mortgage import lifting_cost

Deeds = frozenset[int]
Assets = tuple[int, ...]

# A whole group is worth this share of its hotel rents on top of its price.
GROUP_SHARE = 0.4
# Part of a group earns this share of that for each street after the first.
PROGRESS_SHARE = 0.15
# Each station or utility after the first adds this share of its price.
SET_SHARE = {"station": 0.3, "utility": 0.1}


class Appraisal:
    """Asset values on one board, which depend only on who owns what.

    A bot that accepts only trades which raise this value cannot be led through a series of trades
    that leaves it poorer.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.bonus = cache(self._bonus)
        self.bonus_change = lru_cache(4096)(self._bonus_change)

    def _bonus(self, part: Deeds) -> int:
        """What assets of one family are worth together, beyond their prices."""
        if not part:
            return 0
        spaces = self.board.spaces
        first, family = spaces[min(part)], self.board.family[min(part)]
        if first.type != "street":
            prices = sum(spaces[position].price for position in part)
            return int(SET_SHARE[first.type] * prices * (len(part) - 1) / 2)
        whole = GROUP_SHARE * sum(spaces[position].rents[HOTEL] for position in family)
        if part == family:
            return int(whole)
        return int(whole * PROGRESS_SHARE * (len(part) - 1) / max(1, len(family) - 2))

    def face_value(self, assets: Collection[int], mortgaged: Deeds) -> int:
        """The sum of the assets' prices, less the cost of lifting their mortgages."""
        total = 0
        for position in assets:
            asset = self.board.spaces[position]
            total += asset.price - (lifting_cost(asset) if position in mortgaged else 0)
        return total

    def _bonus_change(self, deeds: Deeds, gets: Assets, gives: Assets = ()) -> int:
        after, change = deeds.union(gets).difference(gives), 0
        for family in {self.board.family[position] for position in (*gets, *gives)}:
            change += self.bonus(after & family) - self.bonus(deeds & family)
        return change


appraisal_of = lru_cache(32)(Appraisal)
