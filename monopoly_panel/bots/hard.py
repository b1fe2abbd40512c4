"""The hard bot, which is meant to beat an experienced adult."""

from monopoly_panel.bots import cash
from monopoly_panel.bots.appraisal import Assets
from monopoly_panel.bots.building import builder_of, next_improvement
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.outlook import Tuning, outlook_of
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.by_strength import ByStrength
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.trade.negotiator import all_swaps, negotiate, spare_assets
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import ASSETS, Board
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.luck import MAX_OPENING
from monopoly_panel.engine.rules.auction import bid_steps, most_to_bid
from monopoly_panel.engine.rules.mortgage import lifting_cost, mortgage_value
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb

FEW_ASSETS_LEFT = 4


class Hard(Normal):
    tuning = Tuning()

    def __init__(self, board: Board, seed: int = 0) -> None:
        super().__init__(board, seed)
        self.outlook = outlook_of(board)
        self.builder = builder_of(board, tuple(self.outlook.odds), False)

    def valuation(self, state: State, player: Player) -> ByStrength:
        return ByStrength(self.outlook, self.tuning, state, player)

    def reserve(self, state: State, player: Player) -> int:
        """The cash to keep: enough for all but the least likely charges of its next roll."""
        risk = self.tuning.risk
        for chance, amount in sorted(
            cash.charges_ahead(state, player), key=lambda charge: -charge[1]
        ):
            if (risk := risk - chance) < 0:
                return max(amount, self.pocket_money // 4)
        return 0

    def means(self, state: State, player: Player) -> int:
        """What it can spend, including what mortgaging its loose assets would raise."""
        return cash.within_reach(state, player) - self.reserve(state, player)

    def start_turn(self, state: State, player: Player) -> Action:
        """Lift loose mortgages. It makes them only later in a turn, so it cannot loop."""
        if mortgages := sorted(player.assets & state.mortgaged):
            spaces = self.board.spaces
            best = max(mortgages, key=lambda at: spaces[at].type == "station")
            spare = player.cash - self.reserve(state, player) - 2 * self.pocket_money
            if lifting_cost(spaces[best]) <= spare and not self.best_improvement(state, player):
                return shared_action(player.seat, Verb.UNMORTGAGE, best)
        return super().start_turn(state, player)

    def likes_jail(self, state: State, player: Player) -> bool:
        """Whether to stay in jail to avoid rent. While many assets are unsold, only high rent."""
        unowned = sum(state.owners[position] is None for position in ASSETS)
        if state.settings.no_rent_in_jail and any(state.buildings[at] for at in player.assets):
            return False
        return cash.worst_rent(state, player) > (
            self.board.salary if unowned > FEW_ASSETS_LEFT else 0
        )

    # Buying

    def worth(self, state: State, player: Player, position: int) -> int:
        """An asset's price, weighted by landing odds, plus the groups it completes or blocks."""
        odds, values = self.outlook.odds, self.values
        traffic = odds[position] * len(ASSETS) / (sum(odds[at] for at in ASSETS) or 1)
        gains = [
            values.bonus_change(other.assets, (position,))
            * (1 if other is player else self.tuning.blocking)
            for other in state.players
        ]
        return int(
            self.tuning.bidding
            * (1 + traffic)
            / 2
            * (self.board.spaces[position].price + max(gains))
        )

    def consider_purchase(self, state: State, player: Player) -> Action:
        price, step = (
            self.board.spaces[player.position].price,
            bid_steps(self.board, state.settings)[0],
        )
        richest_rival = max(
            most_to_bid(state, other) for other in state.players if other is not player
        )
        dearest_bid = max(price * MAX_OPENING // 100, richest_rival) + step
        if state.settings.auctions and dearest_bid < min(price, player.cash):
            return shared_action(player.seat, Verb.AUCTION)
        is_key = self.worth(state, player, player.position) > 1.4 * price
        has_groups_to_build = self.best_improvement(state, player) is not None
        if is_key or not has_groups_to_build:
            means = self.means(state, player) + (self.reserve(state, player) if is_key else 0)
            if means >= price:
                return self._afford(state, player, price) or shared_action(player.seat, Verb.BUY)
        return super().consider_purchase(state, player)

    def highest_bid(self, state: State, player: Player, position: int) -> int:
        return min(self.means(state, player), self.worth(state, player, position))

    def _afford(self, state: State, player: Player, cost: int) -> Action | None:
        """The mortgage needed before it can pay `cost`, if any."""
        loose = cash.loose_assets(state, player) if player.cash < cost else []
        return shared_action(player.seat, Verb.MORTGAGE, loose[0]) if loose else None

    # Building

    def finish_turn(self, state: State, player: Player, memory: Memory) -> Action:
        offer = (
            self.propose(state, player, memory) if memory.last_offer_turn != state.turns else None
        )
        return offer or self.build(state, player) or shared_action(player.seat, Verb.END_TURN)

    def best_improvement(self, state: State, player: Player) -> tuple[float, int, Action] | None:
        """The best paying improvement toward a building: its payoff, its cost and the action."""
        return next_improvement(self.builder, state, player)

    def build(self, state: State, player: Player) -> Action | None:
        """Build where it pays best, however unevenly, and mortgage whatever earns less."""
        if (improvement := self.best_improvement(state, player)) is None:
            return None
        payoff, cost, action = improvement
        if self.means(state, player) < cost:
            return None
        if (mortgage := self._afford(state, player, cost)) is None:
            return action
        lost = self.outlook.odds[mortgage.position] * rent_now(state, mortgage.position)
        return (
            mortgage
            if lost < payoff * mortgage_value(self.board.spaces[mortgage.position])
            else None
        )

    # Trades

    def asking_price(
        self, state: State, player: Player, rival: Player, gets: Assets, gives: Assets
    ) -> int:
        """The price that keeps its winning chance, and at least the normal bot's price."""
        own = self.valuation(state, player).price(rival, gets, gives)
        return max(own, prices.asking_price(self.values, state, player, rival, gets, gives))

    def propose(self, state: State, player: Player, memory: Memory) -> Action | None:
        """The offer that raises its chances most, or first a mortgage to pay for it."""
        if not (swaps := all_swaps(state, player, self.market.targets(state, player))):
            return None
        valuation = self.valuation(state, player)
        for offer in map(valuation.offer, negotiate(valuation, swaps, memory)):
            if action := self._pay_for(state, player, offer):
                return action
        return None

    def _pay_for(self, state: State, player: Player, offer: Action) -> Action | None:
        if offer.give.cash <= player.cash:
            return None if refusal(state, offer) else offer
        spare = [
            at
            for at in spare_assets(state, player, offer.take.assets)
            if at not in offer.give.assets
        ]
        enough = player.cash + cash.raised_by(state, spare) >= offer.give.cash
        return shared_action(player.seat, Verb.MORTGAGE, spare[0]) if enough else None
