"""The hard bot's valuation: what a deal does to each player's share of the table's strength."""

import math
from collections.abc import Sequence

from monopoly_panel.bots import cash
from monopoly_panel.bots.appraisal import Assets
from monopoly_panel.bots.outlook import Outlook, Tuning
from monopoly_panel.bots.trade.negotiator import Deal, Valuation
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.state import Player, State


class ByStrength(Valuation):
    def __init__(self, outlook: Outlook, tuning: Tuning, state: State, player: Player) -> None:
        super().__init__(state, player)
        self._outlook, self._tuning, self.firmness = outlook, tuning, tuning.firmness
        self._within_reach = cash.within_reach(state, player)
        self._playing = [other for other in state.players if not other.bankrupt]
        self._weights = {
            other.seat: self._weight(other.assets, other.cash) for other in self._playing
        }
        self._total = sum(self._weights.values())

    def _weight(self, deeds: frozenset[int], money: int) -> float:
        rivals = len(self._playing) - 1
        return float(
            self._outlook.strength(self.state, self._tuning, deeds, money, rivals)
            ** self._tuning.sharpness
        )

    def most(self, deal: Deal) -> int:
        return min(self._within_reach, -self.floor(deal.take, deal.give))

    def gains(self, deals: Sequence[Deal]) -> list[float]:
        players = self.state.players
        return [self.gain(players[one.seat], one.take, one.give, -one.price) for one in deals]

    def least_gain(self, deal: Deal) -> float:
        return self._tuning.least_gain

    def gain(self, rival: Player, gets: Assets, gives: Assets, income: int) -> float:
        """The change in the chance of winning."""
        player, before = self.player, self._weights[self.player.seat]
        mine = self._weight(player.assets.union(gets).difference(gives), player.cash + income)
        theirs = self._weight(rival.assets.union(gives).difference(gets), rival.cash - income)
        rest = max(0.0, self._total - before - self._weights[rival.seat])
        return mine / (mine + theirs + rest) - before / self._total

    def floor(self, gets: Assets, gives: Assets) -> int:
        """The least cash for which this swap loses nothing by fixed asset values.

        The values do not depend on the position, so no series of trades can drain the bot.
        """
        values, mortgaged = self._outlook.values, self.state.mortgaged
        sets = math.floor(self._tuning.greed * values.bonus_change(self.player.assets, gets, gives))
        deeds, vetoes = self.player.assets, self._outlook.vetoes
        after = deeds.union(gets).difference(gives)
        sets += int(self._tuning.veto * vetoes(after)) - int(self._tuning.veto * vetoes(deeds))
        return values.face_value(gives, mortgaged) - values.face_value(gets, mortgaged) - sets

    def least_income(
        self, rival: Player, gets: Assets, gives: Assets, gain: float, low: int, high: int
    ) -> int:
        """The least cash from `low` to `high` that brings this gain, or else `high + 1`."""
        return cash.first_amount(
            low, high, lambda income: self.gain(rival, gets, gives, income) >= gain
        )

    def price(self, rival: Player, gets: Assets, gives: Assets) -> int:
        """The least cash for which it accepts this swap."""
        low = max(self.floor(gets, gives), -self.player.cash)
        high = most_cash(self.state, rival)
        return self.least_income(rival, gets, gives, self._tuning.margin, low, high)
