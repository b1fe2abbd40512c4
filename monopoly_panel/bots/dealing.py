"""The hard bot's search for a trade that raises its chance of winning."""

from collections.abc import Iterator
from itertools import chain, combinations

from monopoly_panel.bots import cash, trading
from monopoly_panel.bots.appraisal import Assets
from monopoly_panel.bots.market import Wish, keys_for
from monopoly_panel.bots.outlook import Outlook, Tuning
from monopoly_panel.engine.state import Player, State

# Each list of things to give or take is cut to this, which keeps a decision quick on any board.
MOST_OPTIONS = 3


class Dealer:
    """One player's view of the table at one moment."""

    def __init__(self, outlook: Outlook, tuning: Tuning, state: State, player: Player) -> None:
        self._outlook, self._tuning, self._state, self._player = outlook, tuning, state, player
        self._playing = [other for other in state.players if not other.bankrupt]
        self._weights = {it.seat: self._weight(it.deeds, it.cash) for it in self._playing}
        self._total = sum(self._weights.values())

    def _weight(self, deeds: frozenset[int], money: int) -> float:
        rivals = len(self._playing) - 1
        return float(
            self._outlook.strength(self._state, self._tuning, deeds, money, rivals)
            ** self._tuning.sharpness
        )

    def gain(self, rival: Player, gets: Assets, gives: Assets, income: int) -> float:
        """The change in the chance of winning."""
        player, before = self._player, self._weights[self._player.seat]
        mine = self._weight(player.deeds.union(gets).difference(gives), player.cash + income)
        theirs = self._weight(rival.deeds.union(gives).difference(gets), rival.cash - income)
        rest = max(0.0, self._total - before - self._weights[rival.seat])
        return mine / (mine + theirs + rest) - before / self._total

    def floor(self, gets: Assets, gives: Assets) -> int:
        """The least income that leaves its estate no poorer, by values that never change.

        However its view of the table shifts, no series of trades can then milk it.
        """
        values, mortgaged = self._outlook.values, self._state.mortgaged
        sets = int(self._tuning.greed * values.bonus_change(self._player.deeds, gets, gives))
        deeds, vetoes = self._player.deeds, self._outlook.vetoes
        after = deeds.union(gets).difference(gives)
        sets += int(self._tuning.veto * vetoes(after)) - int(self._tuning.veto * vetoes(deeds))
        return values.face_value(gives, mortgaged) - values.face_value(gets, mortgaged) - sets

    def price(self, rival: Player, gets: Assets, gives: Assets) -> int:
        """The least income for which this swap keeps its chances, found by halving."""
        low, high = max(self.floor(gets, gives), -self._player.cash), max(1, rival.cash)
        if self.gain(rival, gets, gives, high) < 0:
            return max(low, high + 1)
        while low < high:
            middle = (low + high) // 2
            low, high = (
                (low, middle) if self.gain(rival, gets, gives, middle) >= 0 else (middle + 1, high)
            )
        return low


def swaps(
    outlook: Outlook, state: State, player: Player
) -> Iterator[tuple[Player, Assets, Assets, int]]:
    """Each rival that may be asked, with what to give, what to take, and their refusals so far."""
    wishes = outlook.market.wishes(state, player)
    ladder = outlook.ladder(player.groups)
    needs_cash = any(state.buildings[rung.position] < rung.level for rung in ladder)
    # Groups that rivals could complete among themselves, and that one street would block.
    open_groups = [
        group
        for group in state.board.groups
        if group.isdisjoint(player.deeds) and len({state.owners[at] for at in group} - {None}) > 1
    ]
    for seat in state.seats_from(player.seat)[1:]:
        rival = state.players[seat]
        single = [wish.streets for wish in wishes if wish.holder == seat][:MOST_OPTIONS]
        double = [tuple(sorted(one + other)) for one, other in combinations(single, 2)]
        blocks = [(min(it & rival.deeds),) for it in open_groups if it & rival.deeds]
        for take in (*single, *double, *blocks[:MOST_OPTIONS], *[()] * needs_cash):
            if (refusals := trading.tries_before(state, player, rival, take)) is not None:
                for give in _gifts(state, player, keys_for(wishes, seat), take):
                    yield rival, give, take, refusals


def _gifts(state: State, player: Player, wanted: list[Wish], take: Assets) -> Iterator[Assets]:
    """Nothing, or the key to one of the rival's groups, with up to two loose assets."""
    spaces = state.board.spaces
    spare = sorted(spare_assets(state, player, take), key=lambda at: (-spaces[at].price, at))
    keys = [key.streets for key in wanted if state.board.family[key.streets[0]].isdisjoint(take)]
    for key in ((), *keys[:MOST_OPTIONS]):
        extras = [at for at in spare if at not in key][:MOST_OPTIONS]
        for extra in chain(*(combinations(extras, count) for count in range(3))):
            if take or key or extra:
                yield tuple(sorted((*key, *extra)))


def spare_assets(state: State, player: Player, take: Assets) -> list[int]:
    """The loose assets that have nothing to do with the groups being traded for."""
    needed = frozenset().union(*(state.board.family[at] for at in take))
    return [at for at in cash.loose_assets(state, player) if at not in needed]
