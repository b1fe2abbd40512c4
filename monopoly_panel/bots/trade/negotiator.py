"""The search for offers, which every bot uses. A valuation says what each deal is worth."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from monopoly_panel.bots import cash
from monopoly_panel.bots.appraisal import Assets, appraisal_of
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.market import TradeTarget, keys_for
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import HOTEL
from monopoly_panel.engine.state import Player, State

# Each list of things to give or take is cut to this, which keeps a decision quick on any board.
MAX_OPTIONS = 3
MAX_DEALS_REWORKED, PRICES_TRIED = 5, 8
Swap = tuple[int, Assets, Assets]  # a rival's seat, what is asked of them, and what is given


class Deal(NamedTuple):
    seat: int
    take: Assets
    give: Assets
    price: int  # below zero, the rival pays
    odds: float = 1  # that the rival accepts


class Valuation:
    """What deals are worth to one player, in one position."""

    firmness: float  # the share of a trade's gain that it holds out for after each refusal

    def __init__(self, state: State, player: Player) -> None:
        self.state, self.player = state, player

    def most(self, deal: Deal) -> int:
        """The most that it would pay for this swap, and can."""
        raise NotImplementedError

    def gains(self, deals: Sequence[Deal]) -> list[float]:
        raise NotImplementedError

    def least_gain(self, deal: Deal) -> float:
        """For a deal to be worth proposing."""
        return 0

    def openings(self, deals: list[Deal], memory: Memory) -> list[Deal]:
        """Its first offers, given each swap at the least that a normal bot would accept."""
        return deals

    def offer(self, deal: Deal) -> Action:
        rival = self.state.players[deal.seat]
        return prices.offer_of(self.player, rival, deal.give, deal.take, deal.price)


def sound_price(state: State, player: Player, swap: Swap) -> int:
    """The least that a normal bot in the rival's seat would accept."""
    rival, (_, take, give) = state.players[swap[0]], swap
    asked = prices.asking_price(appraisal_of(state.board), state, rival, player, give, take)
    if asked < 0:
        asked = max(asked, min(0, cash.sound_reserve(state, rival) - rival.cash))
    return prices.round_up(state, asked)


def negotiate(valuation: Valuation, swaps: Sequence[Swap], memory: Memory) -> Iterator[Deal]:
    """New deals, the most promising first. After each refusal, it offers more."""
    state, player = valuation.state, valuation.player
    deals = [Deal(*swap, sound_price(state, player, swap)) for swap in swaps]
    if not (deals := [deal for deal in deals if deal.price <= valuation.most(deal)]):
        return
    tries = {
        (seat, take): memory.tries_before(state, player, state.players[seat], take)
        for seat, take in {deal[:2] for deal in deals}
    }
    if not (deals := [deal for deal in deals if tries[deal[:2]] is not None]):
        return
    topics: dict[tuple[int, Assets, float], list[tuple[float, Deal]]] = {}
    for gain, deal in _worth_making(valuation, valuation.openings(deals, memory)):
        topics.setdefault((deal.seat, deal.take, deal.odds), []).append((gain, deal))
    for alike in sorted(topics.values(), key=lambda alike: -alike[0][0] * alike[0][1].odds):
        refusals = tries[alike[0][1][:2]]
        for deal in (
            _conceded(valuation, alike, refusals) if refusals else (deal for _, deal in alike)
        ):
            if valuation.offer(deal) not in memory.declined:
                yield deal


def _worth_making(valuation: Valuation, deals: list[Deal]) -> list[tuple[float, Deal]]:
    weighed = zip(valuation.gains(deals), deals, strict=True)
    return sorted(
        (pair for pair in weighed if pair[0] >= valuation.least_gain(pair[1])), reverse=True
    )


def _conceded(valuation: Valuation, alike: list[tuple[float, Deal]], refusals: int) -> list[Deal]:
    """The deals at higher prices that keep a share of the best gain, the most generous first."""
    added: dict[Deal, int] = {}
    for _, deal in alike[:MAX_DEALS_REWORKED]:
        room = valuation.most(deal) - deal.price
        for step in range(PRICES_TRIED + 1):
            price = -prices.round_up(valuation.state, -deal.price - room * step / PRICES_TRIED)
            added[deal._replace(price=price)] = price - deal.price
    kept = alike[0][0] * valuation.firmness**refusals
    deals = [deal for gain, deal in _worth_making(valuation, [*added]) if gain >= kept]
    return sorted(deals, key=lambda deal: -added[deal])


def plain_swaps(targets: list[TradeTarget], spare_cash: int) -> list[Swap]:
    """Streets that a player needs, for cash or for a street that their holder needs."""
    swaps: list[Swap] = []
    for target in targets:
        if target.key and len(targets) > 1:
            for key in keys_for(targets, target.holder):
                if key is not target.key:
                    swaps.append((target.holder, target.streets, key.streets))
        if target.least_outlay <= spare_cash:
            swaps.append((target.holder, target.streets, ()))
    return swaps


def all_swaps(state: State, player: Player, targets: list[TradeTarget]) -> list[Swap]:
    """Also two groups at once, streets that block, loose assets thrown in, and sales for cash."""
    needs_cash = any(state.buildings[at] < HOTEL for group in player.groups for at in group)
    # Groups that rivals could complete among themselves, and that one street would block.
    open_groups = [
        group
        for group in state.board.groups
        if group.isdisjoint(player.assets) and len({state.owners[at] for at in group} - {None}) > 1
    ]
    swaps: list[Swap] = []
    for seat in state.seats_from(player.seat)[1:]:
        theirs, keys = state.players[seat].assets, keys_for(targets, seat)
        single = [target.streets for target in targets if target.holder == seat][:MAX_OPTIONS]
        double = [tuple(sorted(one + other)) for one, other in combinations(single, 2)]
        blocks = [(min(group & theirs),) for group in open_groups if group & theirs]
        for take in (*single, *double, *blocks[:MAX_OPTIONS], *[()] * needs_cash):
            swaps += [(seat, take, give) for give in _gifts(state, player, keys, take)]
    return swaps


def _gifts(state: State, player: Player, keys: list[TradeTarget], take: Assets) -> Iterator[Assets]:
    """What it could give: nothing or a street the rival needs, plus up to two loose assets."""
    spaces, family = state.board.spaces, state.board.family
    spare = sorted(spare_assets(state, player, take), key=lambda at: (-spaces[at].price, at))
    wanted = [key.streets for key in keys if family[key.streets[0]].isdisjoint(take)]
    for key in ((), *wanted[:MAX_OPTIONS]):
        extras = [at for at in spare if at not in key][:MAX_OPTIONS]
        for extra in chain(*(combinations(extras, count) for count in range(3))):
            if take or key or extra:
                yield tuple(sorted((*key, *extra)))


def spare_assets(state: State, player: Player, take: Assets) -> list[int]:
    """The loose assets that have nothing to do with the groups being traded for."""
    needed = frozenset().union(*(state.board.family[at] for at in take))
    return [at for at in cash.loose_assets(state, player) if at not in needed]
