"""The normal bot, each with one other idea. The hard bot is measured against them, never tuned."""

from monopoly_panel.bots import cash
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade import prices
from monopoly_panel.engine.actions import Action


class NeverTrades(Normal):
    def propose(self, state, player, memory):
        return None

    def answer(self, state, player):
        return Action(player.seat, "decline")


class PaysWell(Normal):
    """It offers three times the price for the last street of a group, and asks as much."""

    rivalry = 0.85

    def propose(self, state, player, memory):
        for target in self.market.targets(state, player):
            rival, take = state.players[target.holder], target.streets
            price = 3 * self.values.face_value(take, state.mortgaged)
            offer = prices.offer_of(player, rival, (), take, price)
            finishes = self.board.completed(player.assets, take, ())
            if (
                finishes
                and price <= player.cash - self.pocket_money
                and offer not in memory.declined
            ):
                return offer
        return super().propose(state, player, memory)


class MortgagesAll(Normal):
    def reserve(self, state, player):
        return self.pocket_money

    def finish_turn(self, state, player, memory):
        if any(
            not group.isdisjoint(state.mortgaged) or any(state.buildings[at] < 5 for at in group)
            for group in player.groups
        ):
            loose = cash.loose_assets(state, player)
            if loose:
                return Action(player.seat, "mortgage", loose[0])
        return super().finish_turn(state, player, memory)
