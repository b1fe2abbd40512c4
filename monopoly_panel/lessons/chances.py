"""The formulas about chance. Those beyond two dice come from the engine's Markov chain."""

from fractions import Fraction

from monopoly_panel.engine.board import ASSETS, HOTEL, SIZE, Board
from monopoly_panel.engine.luck import ALL_ROLLS
from monopoly_panel.engine.rules.rent import rent_now, rent_of
from monopoly_panel.engine.state import State
from monopoly_panel.lessons.arithmetic import chance
from monopoly_panel.messages import Measure, Money
from monopoly_panel.odds.chain import Stop, landing_shares, transitions
from monopoly_panel.odds.dice import TOTAL_COUNTS


def rolls_totalling(least: int, most: int | None = None) -> int:
    return sum(count for total, count in TOTAL_COUNTS.items() if least <= total <= (most or least))


def dice(least: int, most: int | None = None) -> Measure:
    return chance(Fraction(rolls_totalling(least, most), len(ALL_ROLLS)))


def doubles() -> Measure:
    return chance(Fraction(sum(first == second for first, second in ALL_ROLLS), len(ALL_ROLLS)))


def odds(board: Board, first: int, *others: int) -> Measure:
    return chance(sum(landing_shares(board)[range(SIZE).index(at)] for at in {first, *others}))


def group_rent(board: Board, position: int, buildings: int) -> Measure:
    """What a group earns per roll of one rival, with this many buildings on each street."""
    group, level = board.family[position], range(HOTEL + 1).index(buildings)
    shares = landing_shares(board)
    rent = sum(shares[at] * rent_of(board, at, group, level) for at in sorted(group))
    return Measure(Fraction(rent), board.currency)


def group_cost(board: Board, position: int, buildings: int) -> Money:
    assets, level = board.sorted_assets(board.family[position]), range(HOTEL + 1).index(buildings)
    return board.money(sum(asset.price + level * asset.house_cost for asset in assets))


def payback(board: Board, position: int, buildings: int) -> Measure:
    """How many rolls of rivals it takes to earn the cost back."""
    cost = group_cost(board, position, buildings).amount
    return Measure(cost / group_rent(board, position, buildings).amount)


def _ends_of_next_roll(state: State, seat: int) -> list[tuple[int, float]]:
    """Where the next roll may end, including cards. A prisoner rolls for doubles."""
    player = state.players[seat]
    stop = Stop(player.position, 0, player.in_jail, player.jail_rolls)
    return [(end.position, share) for end, share in transitions(state.board, True)[stop].items()]


def next_roll(state: State, seat: int, first: int, *others: int) -> Measure:
    wanted = {range(SIZE).index(at) for at in (first, *others)}
    return chance(sum(share for at, share in _ends_of_next_roll(state, seat) if at in wanted))


def _owed(state: State, seat: int, position: int) -> int:
    return 0 if state.owners[position] == seat else rent_now(state, position)


def risk(state: State, seat: int) -> Measure:
    rent = sum(share * _owed(state, seat, at) for at, share in _ends_of_next_roll(state, seat))
    return Measure(Fraction(rent), state.board.currency)


def worst_rent(state: State, seat: int) -> Money:
    return state.board.money(max(_owed(state, state.players[seat].seat, at) for at in ASSETS))
