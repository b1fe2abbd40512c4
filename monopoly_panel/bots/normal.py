"""A sound family player. The other levels are this one with some decisions replaced."""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter

from monopoly_panel.bots import cash, trading
from monopoly_panel.bots.appraisal import Deeds, appraisal_of
from monopoly_panel.bots.trading import Assets
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.auction import bid_steps
from monopoly_panel.engine.board import GO, HOTEL, Board
from monopoly_panel.engine.debt import most_cash
from monopoly_panel.engine.events import Objection
from monopoly_panel.engine.mortgage import lifting_cost
from monopoly_panel.engine.rules import refusal
from monopoly_panel.engine.state import Player, State

# On a board with huge prices the steps are tiny, and an auction could go on for hours.
MOST_RAISES = 30
ROUNDS_BETWEEN_OFFERS = 2
# An improvement: its rank (the lowest first), its cost, the verb and the position.
Step = tuple[float, int, str, int]
# A rival's seat, what to give, and what to take.
Deal = tuple[int, Assets, Assets]


class Normal:
    def __init__(self, board: Board, seed: int = 0) -> None:
        self.board, self.seed = board, seed
        self.values = appraisal_of(board)
        self.pocket_money = board.start_money // 12
        # GO's level is read too, so that even a group of one gives a tuple.
        self._levels_of = {group: itemgetter(*sorted(group), GO) for group in board.groups}
        self._next_building = lru_cache(4096)(self._evenly)
        self._lift = cache(self._lifting)
        self._last_deals: dict[int, tuple[list[int | None], list[Deal]]] = {}
        self.decisions: dict[str, Callable[[State, Player], Action]] = {
            "roll": self.start_turn,
            "buy": self.consider_purchase,
            "auction": self.bid,
            "debt": self.settle_debt,
            "trade": self.answer,
            "end": self.finish_turn,
        }

    def reserve(self, state: State, player: Player) -> int:
        """The cash to keep for rents and taxes."""
        return self.pocket_money + cash.worst_rent(state, player) // 4

    # Jail

    def start_turn(self, state: State, player: Player) -> Action:
        if player.in_jail and not self.likes_jail(state, player):
            if player.jail_cards:
                return shared_action(player.seat, "use_jail_card")
            if player.cash >= self.board.bail + self.pocket_money:
                return shared_action(player.seat, "pay_bail")
        return shared_action(player.seat, "roll")

    def likes_jail(self, state: State, player: Player) -> bool:
        """Jail is a shelter once rivals have built, unless it costs the prisoner their rents."""
        return not state.settings.no_rent_in_jail and cash.worst_rent(state, player) > 0

    # Buying

    def worth(self, state: State, player: Player, position: int) -> int:
        """An unowned asset's price, plus what it adds to our groups or keeps from a rival's."""
        bonus, family = self.values.bonus, self.board.family[position]
        best = 0
        for other in state.players:
            if part := other.deeds & family:
                gain = bonus(part | {position}) - bonus(part)
                best = max(best, gain if other is player else gain // 3)
        return self.board.spaces[position].price + best

    def consider_purchase(self, state: State, player: Player) -> Action:
        price = self.board.spaces[player.position].price
        if player.cash - price >= self.reserve(state, player) // 2:
            return shared_action(player.seat, "buy")
        if self.worth(state, player, player.position) > 1.5 * price:
            if player.cash >= price:
                return shared_action(player.seat, "buy")
            if player.cash + cash.loose_cash(state, player) >= price:
                return shared_action(player.seat, "mortgage", cash.loose_assets(state, player)[0])
        return self.decline_purchase(state, player)

    def decline_purchase(self, state: State, player: Player) -> Action:
        auction = shared_action(player.seat, "auction")
        return shared_action(player.seat, "skip") if refusal(state, auction) else auction

    def highest_bid(self, state: State, player: Player, position: int) -> int:
        spare = player.cash - self.reserve(state, player) // 2
        return min(spare, self.worth(state, player, position))

    def bid(self, state: State, player: Player) -> Action:
        auction, steps = state.auction, bid_steps(self.board, state.settings)
        assert auction
        limit = min(self.highest_bid(state, player, auction.position), player.cash)
        room = min(limit, auction.opening + MOST_RAISES * steps[-1]) - auction.price
        if room < steps[0]:
            return shared_action(player.seat, "pass")
        # A contested auction moves in larger steps while there is plenty of room.
        bold = [step for step in steps if 4 * step <= room and auction.leader is not None]
        return Action(player.seat, "bid", step=max(bold, default=steps[0]))

    # Debt

    def settle_debt(self, state: State, player: Player) -> Action:
        assert state.debt
        if player.cash >= state.debt.amount:
            return shared_action(player.seat, "pay_debt")
        step = most_cash(state, player) >= state.debt.amount and cash.raise_cash(state, player)
        return step or shared_action(player.seat, "bankrupt")

    # The end of a turn

    def finish_turn(self, state: State, player: Player) -> Action:
        if player.cash > self.pocket_money and (action := self.invest(state, player)):
            return action
        # Rounds are staggered by seat, so that the offers of a table do not all come at once.
        if (
            (state.round + player.seat) % ROUNDS_BETWEEN_OFFERS == 0
            and state.last_offer_turn != state.turns
            and (action := self.propose(state, player))
        ):
            return action
        return shared_action(player.seat, "end_turn")

    def invest(self, state: State, player: Player) -> Action | None:
        """Spare cash goes to whole groups first, and then to the other mortgages."""
        groups, mortgaged = self.values.whole_groups(player.deeds), player.deeds & state.mortgaged
        if not groups and not mortgaged:
            return None
        options = []
        for group in groups:
            if option := self.next_step(state, player, group):
                options.append(option)
        if not options:
            options = [self._lift(position, 2) for position in mortgaged]
        spare = None
        for _, cost, verb, position in sorted(options):
            if cost + self.pocket_money > player.cash:
                continue
            spare = player.cash - self.reserve(state, player) if spare is None else spare
            if cost <= spare:
                action = shared_action(player.seat, verb, position)
                if refusal(state, action) is None:
                    return action
        return None

    def next_step(self, state: State, player: Player, group: Deeds) -> Step | None:
        if not group.isdisjoint(state.mortgaged):
            return self._lift(min(group & state.mortgaged), 1)
        return self._next_building(group, self._levels_of[group](state.buildings))

    def _evenly(self, group: Deeds, levels: tuple[int, ...]) -> Step | None:
        """The lowest street, and of those the dearest."""
        level, position = min(
            zip(levels, sorted(group), strict=False), key=lambda it: (it[0], -it[1])
        )
        if level == HOTEL:
            return None
        street = self.board.spaces[position]
        # Judged up to the third house, where rents jump.
        target = max(3, level + 1)
        gain = (street.rents[target] - street.rents[level]) / (target - level)
        return -gain / (street.house_cost or 1), street.house_cost, "build", position

    def _lifting(self, position: int, caution: int) -> Step:
        return -1.0, caution * lifting_cost(self.board.spaces[position]), "unmortgage", position

    # Trades

    def asking_price(
        self, state: State, player: Player, rival: Player, gets: Assets, gives: Assets
    ) -> int:
        return trading.asking_price(self.values, state, player, rival, gets, gives)

    def answer(self, state: State, player: Player) -> Action:
        assert state.offer
        accept = shared_action(player.seat, "accept")
        declines = refusal(state, accept) or self.judge(state, player, state.offer)
        return shared_action(player.seat, "decline") if declines else accept

    def judge(self, state: State, player: Player, offer: Action) -> Objection | None:
        """None for an offer to accept."""
        rival, gets, gives = state.players[offer.seat], offer.give.assets, offer.take.assets
        income = offer.give.cash - offer.take.cash
        cards = (offer.take.jail_cards - offer.give.jail_cards) * self.board.bail
        short = self.asking_price(state, player, rival, gets, gives) + cards - income
        # Only a payment can make us too poor; an income never does.
        too_poor = min(-income, self.reserve(state, player) - player.cash - income)
        if short <= 0 and too_poor <= 0:
            return None
        cause = "group" if self.values.completed(rival.deeds, gives, gets) else "value"
        more = trading.round_up(state, max(short, too_poor))
        affordable = more if income + more <= rival.cash else None
        return Objection(player.seat, "cash" if too_poor > short else cause, affordable)

    def propose(self, state: State, player: Player) -> Action | None:
        """Ask for streets that we need, at a price that a sound rival would take."""
        spare = player.cash - self.pocket_money
        for seat, give, take in self._deals(state, player):
            # Buying a group for cash is pointless if nothing is left to build with.
            to_build = 0 if give else self.board.spaces[take[0]].house_cost
            if not give and to_build + self.values.face_value(take, state.mortgaged) > spare:
                continue
            rival = state.players[seat]
            least = trading.asking_price(self.values, state, rival, player, give, take)
            if least > 0 and least + to_build > spare:
                continue
            most = -self.asking_price(state, player, rival, take, give)
            if least > most or (tries := trading.tries_before(state, player, rival, take)) is None:
                continue
            price = least + (most - least) * tries / trading.MOST_TRIES
            price = trading.round_up(
                state, max(price, min(0, self.reserve(state, rival) - rival.cash))
            )
            if price <= min(most, max(0, player.cash - to_build - self.reserve(state, player))):
                offer = trading.offer_of(player, rival, give, take, price)
                if offer not in state.declined and refusal(state, offer) is None:
                    return offer
        return None

    def _deals(self, state: State, player: Player) -> list[Deal]:
        """They depend only on who owns what, which seldom changes, so the last are kept."""
        owners, deals = self._last_deals.get(player.seat, (None, []))
        if owners != state.owners:
            deals = [
                (rival.seat, give, take)
                for rival, take in trading.wanted(self.values, state, player)
                for give in (*self._swaps(player, rival, take), ())
            ]
            self._last_deals[player.seat] = state.owners.copy(), deals
        return deals

    def _swaps(self, player: Player, rival: Player, take: Assets) -> list[Assets]:
        """What we hold that would finish one of the rival's groups, if we finish one of ours."""
        group = self.board.family[take[0]]
        if len(group - player.deeds) > len(take):
            return []
        return [
            tuple(sorted(missing))
            for missing in self.values.started_groups(rival.deeds)
            if missing <= player.deeds and missing.isdisjoint(group)
        ]
