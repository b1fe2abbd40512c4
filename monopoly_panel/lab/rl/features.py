"""What one seat sees, as a vector. Players are counted from that seat, which is player 0."""

import numpy as np
from numpy.typing import NDArray

from monopoly_panel.engine.board import ASSETS, HOTEL, SIZE, STREETS
from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase

MOST = 100.0  # money is counted in starting sums, and is cut off here
_PHASES = {phase: at for at, phase in enumerate(Phase)}
_ASSETS = {position: at for at, position in enumerate(ASSETS)}
_STREETS = {position: at for at, position in enumerate(STREETS)}
_OF_EACH_PLAYER = ("cash", "net_worth", "in_jail", "jail_rolls", "jail_cards", "bankrupt")


class Features:
    def __init__(self, players: int, max_turns: int) -> None:
        self._max_turns = max_turns
        sizes = {
            "phase": len(_PHASES),
            **dict.fromkeys(("progress", "doubles", "jackpot"), 1),
            **dict.fromkeys(("turn", *_OF_EACH_PLAYER), players),
            "position": players * SIZE,
            "owner": players * len(ASSETS),
            "buildings": len(STREETS),
            **dict.fromkeys(("mortgaged", "for_sale", "offer_gives", "offer_takes"), len(ASSETS)),
            **dict.fromkeys(("price", "debt"), 1),
            **dict.fromkeys(("bidding", "leader", "creditor", "offer_from", "offer_to"), players),
            **dict.fromkeys(("offer_cash", "offer_jail_cards"), 2),
        }
        self.parts: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.parts[name] = slice(self.size, self.size + size)
            self.size += size

    def of(self, state: State, seat: int) -> NDArray[np.float32]:
        vector, parts, count = np.zeros(self.size, np.float32), self.parts, len(state.players)
        unit = state.settings.starting_money or state.board.start_money

        def put(part: str, at: int = 0, value: float = 1) -> None:
            vector[parts[part].start + at] = min(value, MOST)

        put("phase", _PHASES[state.phase])
        by_rounds = state.round / state.last_round if state.last_round else 0
        put("progress", value=min(1, max(by_rounds, state.turns / self._max_turns)))
        put("doubles", value=state.doubles)
        put("jackpot", value=state.jackpot / unit)
        for player in state.players:
            at = (player.seat - seat) % count
            put("cash", at, player.cash / unit)
            put("net_worth", at, net_worth(state, player) / unit)
            for name in _OF_EACH_PLAYER[2:]:
                put(name, at, getattr(player, name))
            put("position", at * SIZE + player.position)
            for position in player.assets:
                put("owner", at * len(ASSETS) + _ASSETS[position])
        for position in state.built:
            put("buildings", _STREETS[position], state.buildings[position] / HOTEL)
        for part, position in _marked_assets(state):
            put(part, _ASSETS[position])
        for part, other in _marked_seats(state):
            if other is not None:
                put(part, (other - seat) % count)
        for part, at, value in _stakes(state, unit):
            put(part, at, value)
        return vector


def _marked_assets(state: State) -> list[tuple[str, int]]:
    for_sale = state.auction.position if state.auction else state.for_sale
    marked = {"mortgaged": (*state.mortgaged,), "for_sale": () if for_sale is None else (for_sale,)}
    if offer := state.offer:
        marked |= {"offer_gives": offer.give.assets, "offer_takes": offer.take.assets}
    return [(part, at) for part, positions in marked.items() for at in positions]


def _marked_seats(state: State) -> list[tuple[str, int | None]]:
    marked: list[tuple[str, int | None]] = [("turn", state.turn)]
    if auction := state.auction:
        marked += [("leader", auction.leader), *(("bidding", seat) for seat in auction.bidders)]
    if state.debt:
        marked.append(("creditor", state.debt.payee))
    if state.offer:
        marked += [("offer_from", state.offer.seat), ("offer_to", state.offer.to)]
    return marked


def _stakes(state: State, unit: int) -> list[tuple[str, int, float]]:
    """The amounts of money in the open decision."""
    stakes = []
    if state.auction:
        stakes.append(("price", 0, state.auction.price / unit))
    if state.for_sale is not None:
        stakes.append(("price", 0, state.board.spaces[state.for_sale].price / unit))
    if state.debt:
        stakes.append(("debt", 0, state.debt.amount / unit))
    for at, side in enumerate((state.offer.give, state.offer.take) if state.offer else ()):
        stakes += [("offer_cash", at, side.cash / unit), ("offer_jail_cards", at, side.jail_cards)]
    return stakes
