"""The easy and the normal bot's valuation: what a deal gains in money, at fixed values."""

from collections.abc import Sequence

from monopoly_panel.bots.appraisal import appraisal_of
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.negotiator import Deal, Valuation
from monopoly_panel.engine.state import Player, State


class ByPrice(Valuation):
    firmness = 0.6

    def __init__(self, state: State, player: Player, rivalry: float, spare_cash: int) -> None:
        super().__init__(state, player)
        self._rivalry, self._spare_cash = rivalry, spare_cash

    def _worth(self, deal: Deal) -> int:
        state, values = self.state, appraisal_of(self.state.board)
        rival, gets, gives = state.players[deal.seat], deal.take, deal.give
        return -prices.asking_price(values, state, self.player, rival, gets, gives, self._rivalry)

    def most(self, deal: Deal) -> int:
        # Buying a group for cash is pointless if nothing is left to build with.
        to_build = 0 if deal.give else self.state.board.spaces[deal.take[0]].house_cost
        return min(self._worth(deal), max(0, self._spare_cash - to_build))

    def gains(self, deals: Sequence[Deal]) -> list[float]:
        return [self._worth(deal) - deal.price for deal in deals]
