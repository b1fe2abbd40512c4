"""One decision of a game that was played, weighed as the coach would have weighed it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from monopoly_panel.bots.expert import buying
from monopoly_panel.bots.expert.bot import OFFERS, OFFERS_PLANNED, Expert
from monopoly_panel.bots.expert.options import Option, Weighing, is_ahead, valued
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.winning import normal_bot
from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb

_NO_CHOICE = (Verb.PAY_DEBT, Verb.CANCEL, Verb.RESIGN, *TABLES_OWN)


@dataclass(frozen=True)
class Decision:
    move: int  # its index in the game's history
    state: State
    memory: Memory
    played: Option
    others: Sequence[Option]  # the advised one first, if that is not what was played

    @property
    def seat(self) -> int:
        return self.played.action.seat

    @property
    def better(self) -> Option:
        return self.others[0]

    @property
    def loss(self) -> float:
        """Nothing, where the two are level."""
        is_worse = is_ahead(self.better.chance, self.played.chance)
        return (self.better.chance - self.played.chance) * is_worse

    @property
    def lead(self) -> float:
        return self.played.chance - max(option.chance for option in self.others)

    @property
    def stakes(self) -> float:
        chances = [option.chance for option in (self.played, *self.others)]
        return max(chances) - min(chances)

    @property
    def is_about_a_gift(self) -> bool:
        """Whether they refused something for nothing, or gave it."""
        action, offer = self.played.action, self.state.offer
        if action.do in OFFERS:
            return not action.take
        return offer is not None and not (offer.give if action.do == Verb.ACCEPT else offer.take)


def weighed(
    expert: Expert, move: int, state: State, memory: Memory, moves: Sequence[Action]
) -> Decision | None:
    """`moves[0]` was played in `state`, and `moves[1]` may be the answer. None if it was forced."""
    action = moves[0]
    if action.do == Verb.COUNTER and [one.do for one in moves[1:2]] != [Verb.ACCEPT]:
        action = Action(action.seat, Verb.DECLINE)  # that is all that came of it
    if (
        action.seat != state.waiting_on
        or action.do in _NO_CHOICE
        or (action.do == Verb.ROLL and not state.players[action.seat].in_jail)
        or (action.do == Verb.OFFER and [one.do for one in moves[1:2]] != [Verb.ACCEPT])
    ):
        return None
    weighing = expert.weigh_own_moves(state, state.players[action.seat])
    if (played := _played(expert, state, weighing, action)) is None:
        return None
    if action.do == Verb.END_TURN and not is_ahead(weighing.chosen.chance, played.chance):
        weighing = _with_missed_trade(expert, weighing, state, memory)
    others = [option for option in (weighing.chosen, *weighing.others) if option.action != action]
    return Decision(move, state, memory, played, others) if others else None


def _played(expert: Expert, state: State, weighing: Weighing, action: Action) -> Option | None:
    """The move with the best way to go on from it, so that later moves are not blamed on it."""
    for option in (weighing.chosen, *weighing.others):
        if option.action == action:
            return option
    if state.auction is None:
        return expert.best_after(state, action)
    price = state.auction.price + (action.step or 0)
    plans = action.do == Verb.BID and buying.at_price(expert.hard, state, action.seat, price)
    return valued([plans[0]._replace(actions=(action,))])[0] if plans else None


def _with_missed_trade(expert: Expert, own: Weighing, state: State, memory: Memory) -> Weighing:
    """Only an offer that anyone would look for counts: one that completes their group."""
    player, board = state.players[state.turn], state.board
    targets = expert.hard.market.targets(state, player)
    if memory.last_offer_turn == state.turns or all(
        one.missing > len(one.streets) for one in targets
    ):
        return own
    for offer, odds in islice(expert.proposals(state, player, memory), OFFERS_PLANNED):
        if board.completed(player.assets, offer.take.assets, offer.give.assets):
            trade, without = expert.best_after(state, offer), own.chosen.chance
            # Nobody knows what the answer would have been, so its gain counts by its odds.
            trade = replace(trade, chance=without + odds * (trade.chance - without))
            return Weighing(trade, [own.chosen, *own.others]) if trade.chance > without else own
    return own


def is_sound(expert: Expert, decision: Decision) -> bool:
    """Whether the normal or the hard bot might have played the same."""
    state, action = decision.state, decision.played.action
    player, bots = state.players[action.seat], (normal_bot(state.board), expert.hard)
    if action.do in OFFERS:
        mirrored = replace(
            action, seat=action.to, to=action.seat, give=action.take, take=action.give
        )
        return any(bot.judge(state, player, mirrored) is None for bot in bots)
    if decision.better.action.do in OFFERS:
        return any(bot.propose(state, player, decision.memory) is None for bot in bots)
    return any(bot.choose(state, player, Memory(state.turns)).do == action.do for bot in bots)
