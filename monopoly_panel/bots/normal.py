"""The normal bot. The other levels subclass it and replace some of its decisions."""

from collections.abc import Callable

from monopoly_panel.bots import cash
from monopoly_panel.bots.appraisal import Assets, appraisal_of
from monopoly_panel.bots.building import EVEN_TRAFFIC, Improvement, builder_of
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.by_price import ByPrice
from monopoly_panel.bots.trade.market import market_of
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.trade.negotiator import negotiate, plain_swaps
from monopoly_panel.bots.trade.rescue import rescue_offer
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Objection
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.rules.auction import bid_steps
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.state import MAX_PLAYERS, Player, State
from monopoly_panel.engine.words import Cause, Phase, Verb

# On a board with huge prices the steps are tiny, and an auction could go on for hours.
MAX_RAISES = 30
ROUNDS_BETWEEN_OFFERS = 2
KEY_ASSET = 1.5  # one that is worth this many times its price is worth a mortgage
# Made once for each seat, because these are two thirds of all moves.
ROLL, END_TURN = (
    [Action(seat, verb) for seat in range(MAX_PLAYERS)] for verb in (Verb.ROLL, Verb.END_TURN)
)


class Normal:
    rivalry = prices.RIVALRY

    def __init__(self, board: Board, seed: int = 0) -> None:
        self.board, self.seed = board, seed
        self.values, self.market = appraisal_of(board), market_of(board)
        self.builder = builder_of(board, EVEN_TRAFFIC, True)
        self.pocket_money = board.start_money // cash.POCKETS
        self._decisions: dict[Phase, Callable[[State, Player], Action]] = {
            Phase.ROLL: self.start_turn,
            Phase.BUY: self.consider_purchase,
            Phase.AUCTION: self.bid,
            Phase.DEBT: self.settle_debt,
            Phase.TRADE: self.answer,
        }

    def choose(self, state: State, player: Player, memory: Memory) -> Action:
        if state.phase is Phase.DEBT and (
            offer := rescue_offer(self.values, state, player, memory)
        ):
            return offer
        if decide := self._decisions.get(state.phase):
            return decide(state, player)
        return self.finish_turn(state, player, memory)

    def reserve(self, state: State, player: Player) -> int:
        """The cash to keep for rents and taxes."""
        return cash.sound_reserve(state, player)

    # Jail

    def start_turn(self, state: State, player: Player) -> Action:
        if player.in_jail and not self.likes_jail(state, player):
            if player.jail_cards:
                return shared_action(player.seat, Verb.USE_JAIL_CARD)
            if player.cash >= self.board.bail + self.pocket_money:
                return shared_action(player.seat, Verb.PAY_BAIL)
        return ROLL[player.seat]

    def likes_jail(self, state: State, player: Player) -> bool:
        """Whether to stay in jail: yes once rivals have built, unless prisoners get no rent."""
        return not state.settings.no_rent_in_jail and cash.worst_rent(state, player) > 0

    # Buying

    def worth(self, state: State, player: Player, position: int) -> int:
        """An unowned asset's price, plus what it adds to our groups or keeps from a rival's."""
        bonus, family = self.values.bonus, self.board.family[position]
        best = 0
        for other in state.players:
            if part := other.assets & family:
                gain = bonus(part | {position}) - bonus(part)
                best = max(best, gain if other is player else gain // 3)
        return self.board.spaces[position].price + best

    def consider_purchase(self, state: State, player: Player) -> Action:
        price = self.board.spaces[player.position].price
        if player.cash - price >= self.reserve(state, player) // 2:
            return shared_action(player.seat, Verb.BUY)
        if self.worth(state, player, player.position) > KEY_ASSET * price:
            if player.cash >= price:
                return shared_action(player.seat, Verb.BUY)
            if cash.within_reach(state, player) >= price:
                return shared_action(
                    player.seat, Verb.MORTGAGE, cash.loose_assets(state, player)[0]
                )
        return self.decline_purchase(state, player)

    def decline_purchase(self, state: State, player: Player) -> Action:
        auction = shared_action(player.seat, Verb.AUCTION)
        return shared_action(player.seat, Verb.SKIP) if refusal(state, auction) else auction

    def highest_bid(self, state: State, player: Player, position: int) -> int:
        worth, means = self.worth(state, player, position), player.cash
        if (
            state.settings.mortgage_in_auction
            and worth > KEY_ASSET * self.board.spaces[position].price
        ):
            means = cash.within_reach(state, player)
        return min(means - self.reserve(state, player) // 2, worth)

    def bid(self, state: State, player: Player) -> Action:
        auction, steps = state.auction, bid_steps(self.board, state.settings)
        assert auction
        may_mortgage = state.settings.mortgage_in_auction
        means = cash.within_reach(state, player) if may_mortgage else player.cash
        limit = min(self.highest_bid(state, player, auction.position), means)
        room = min(limit, auction.opening + MAX_RAISES * steps[-1]) - auction.price
        # With free bids, the last one goes right up to its limit.
        least = min(room, steps[0]) if state.settings.free_bids and room > 0 else steps[0]
        if room < least:
            return shared_action(player.seat, Verb.PASS)
        if (room := min(room, player.cash - auction.price)) < least:
            return shared_action(player.seat, Verb.MORTGAGE, cash.loose_assets(state, player)[0])
        # A contested auction moves in larger steps while there is plenty of room.
        bold = [step for step in steps if 4 * step <= room and auction.leader is not None]
        return shared_action(player.seat, Verb.BID, step=max(bold, default=least))

    # Debt

    def settle_debt(self, state: State, player: Player) -> Action:
        assert state.debt
        if player.cash >= (owed := state.debt.amount):
            return shared_action(player.seat, Verb.PAY_DEBT)
        step = most_cash(state, player, owed) >= owed and cash.raise_cash(state, player)
        return step or shared_action(player.seat, Verb.BANKRUPT)

    # The end of a turn

    def finish_turn(self, state: State, player: Player, memory: Memory) -> Action:
        if player.cash > self.pocket_money and (player.groups or state.mortgaged):
            builder = self.builder
            improvements = builder.improvements(state, player) or builder.loose_mortgages(
                state, player
            )
            if improvements and (action := self.invest(state, player, improvements)):
                return action
        # Rounds are staggered by seat, so that the offers of a table do not all come at once.
        if (
            (state.round + player.seat) % ROUNDS_BETWEEN_OFFERS == 0
            and memory.last_offer_turn != state.turns
            and (action := self.propose(state, player, memory))
        ):
            return action
        return END_TURN[player.seat]

    def invest(
        self, state: State, player: Player, improvements: list[Improvement]
    ) -> Action | None:
        """The first of these improvements that leaves the reserve alone."""
        reserve = None
        for _, cost, verb, position in improvements:
            if player.cash - cost < self.pocket_money:
                continue
            reserve = reserve or self.reserve(state, player)
            if player.cash - cost >= reserve:
                action = shared_action(player.seat, verb, position)
                # Only a bank that can run out of buildings would refuse one of these improvements.
                if not (state.settings.limited_buildings and refusal(state, action)):
                    return action
        return None

    # Trades

    def asking_price(
        self, state: State, player: Player, rival: Player, gets: Assets, gives: Assets
    ) -> int:
        return prices.asking_price(self.values, state, player, rival, gets, gives, self.rivalry)

    def answer(self, state: State, player: Player) -> Action:
        assert state.offer
        accept = shared_action(player.seat, Verb.ACCEPT)
        declines = refusal(state, accept) or self.judge(state, player, state.offer)
        return shared_action(player.seat, Verb.DECLINE) if declines else accept

    def judge(self, state: State, player: Player, offer: Action) -> Objection | None:
        """The objection to an offer, or None to accept it."""
        rival, gets, gives = state.players[offer.seat], offer.give.assets, offer.take.assets
        income = offer.give.cash - offer.take.cash
        cards = (offer.take.jail_cards - offer.give.jail_cards) * self.board.bail
        short = self.asking_price(state, player, rival, gets, gives) + cards - income
        # Only a payment can make us too poor; an income never does.
        too_poor = min(-income, self.reserve(state, player) - player.cash - income)
        if short <= 0 and too_poor <= 0:
            return None
        loss = Cause.GROUP if self.board.completed(rival.assets, gives, gets) else Cause.VALUE
        cause = Cause.CASH if too_poor > short else loss
        more = prices.round_up(state, max(short, too_poor))
        if income + more > rival.cash:
            return Objection(player.seat, cause, None, out_of_reach=more)
        return Objection(player.seat, cause, more)

    def propose(self, state: State, player: Player, memory: Memory) -> Action | None:
        """Ask for streets that it needs, for cash or for a street that the rival needs."""
        targets = self.market.targets(state, player)
        if not (targets and plain_swaps(targets, player.cash - self.pocket_money)):
            return None  # as most often, and found without working out the reserve
        spare_cash = player.cash - self.reserve(state, player)
        if not (swaps := plain_swaps(targets, spare_cash)):
            return None
        valuation = ByPrice(state, player, self.rivalry, spare_cash)
        offers = map(valuation.offer, negotiate(valuation, swaps, memory))
        return next((offer for offer in offers if not refusal(state, offer)), None)
