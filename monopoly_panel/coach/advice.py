"""What to do now, with the figures and the reasons. All three come from the expert's weighing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from monopoly_panel.arguments import read_game
from monopoly_panel.bots.cash import first_amount
from monopoly_panel.bots.expert import buying
from monopoly_panel.bots.expert.bot import OFFERS, Expert
from monopoly_panel.bots.expert.estate import whole
from monopoly_panel.bots.expert.options import MovePlan, Option, Weighing, is_ahead, valued
from monopoly_panel.bots.expert.trading import traded
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.trade.prices import round_up
from monopoly_panel.bots.winning import chances_in, normal_bot
from monopoly_panel.coach.reasons import between, percent
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.colours import group_name
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.game import Game
from monopoly_panel.messages import N_, Message
from monopoly_panel.odds.rolls import risk_of, will_roll
from monopoly_panel.text.actions import action_words, own_plan_words

Reasons = Iterator[Message]
MAX_COMPARED = 3
_IDLE = (Verb.END_TURN, Verb.ROLL, Verb.SKIP, Verb.PASS, Verb.DECLINE)
_RULES_OF_THUMB = {
    Verb.BUY: N_("buy what you can afford"),
    Verb.AUCTION: N_("do not pay the full price if you are short of cash, or if your rivals are"),
    Verb.SKIP: N_("keep enough cash for your next roll"),
    Verb.BID: N_("bid while the price is below what its rent and its group are worth"),
    Verb.PASS: N_(
        "do not pay more than its rent and its group are worth, or more than you can spare"
    ),
    Verb.BUILD: N_("build where it pays best, and keep enough cash for your next roll"),
    Verb.UNMORTGAGE: N_("lift a mortgage when you have the cash to spare"),
    Verb.MORTGAGE: N_("raise cash on whatever earns least"),
    Verb.SELL: N_("raise cash on whatever earns least"),
    Verb.END_TURN: N_("keep enough cash for your next roll"),
    Verb.ROLL: N_("keep your cash, and stay where you pay no rent once rivals have built"),
    Verb.PAY_BAIL: N_("get moving while no rent can hurt you"),
    Verb.USE_JAIL_CARD: N_("get moving while no rent can hurt you"),
    Verb.ACCEPT: N_("take a trade that gives you more than it takes"),
    Verb.DECLINE: N_("trade only for a clear gain, as a trade cannot be taken back"),
}


@dataclass(frozen=True)
class Advice:
    """The coach's advice. `reasons` has its sentences in English."""

    action: Action | None  # None only in the trade form, where the advice is not to send an offer
    options: Sequence[Option]  # the advised one first
    ceiling: int | None = None
    words: Message = field(default=Message(""), repr=False)
    labels: Sequence[Message] = field(default=(), repr=False)  # for each option
    notes: Sequence[Message] = field(default=(), repr=False)

    @property
    def reasons(self) -> list[str]:
        return [*map(str, self.notes)]

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><td style="text-align:left">{escape(str(label))}</td>'
            f"<td>{option.chance:.1%}</td></tr>"
            for label, option in zip(self.labels, self.options, strict=True)
        )
        items = "".join(f"<li>{escape(reason)}</li>" for reason in self.reasons)
        table = f"<table><tr><th></th><th>Winning chance</th></tr>{rows}</table>"
        return f"<p><b>{escape(str(self.words))}</b></p>{table}<ul>{items}</ul>"


@suggesting
def advise(game: Game) -> Advice:
    """The coach's advice for the seat that the game waits on. It cannot see the dice to come.

    >>> game = mp.Game(["Asha", "Rafi"], seed=7)
    >>> events = game.apply("roll")
    >>> advice = mp.advise(game)
    >>> advice.action.do, [option.actions[0].do for option in advice.options][0]
    ('buy', 'buy')
    """
    state, expert = read_game(Field(game, "game")).paced, Expert(game.board)
    if state.waiting_on is None:
        raise IllegalAction(Message("The game is over."))
    weighing = expert.weigh(state, state.players[state.waiting_on], game.memory)
    chosen = expert.followed(state, weighing.chosen)
    options, action = [chosen, *weighing.others], chosen.action
    ceiling = _ceiling(expert.hard, state, chosen) if state.auction else None
    notes = [*_why(state, Weighing(chosen, weighing.others)), *_circumstances(state, chosen)]
    if ceiling is not None:
        notes.insert(
            0, Message("It is worth up to {amount} to you.", amount=state.board.money(ceiling))
        )
    labels = [own_plan_words(state, option.actions) for option in options]
    return Advice(action, options, ceiling, action_words(state, action), labels, notes)


def _why(state: State, weighing: Weighing) -> Reasons:
    chosen, level = weighing.chosen, weighing.level
    is_gift = chosen.action.do == Verb.ACCEPT and state.offer and not state.offer.take
    if is_gift:
        yield Message("It is a gift: nothing is asked of you.")
    elif level and chosen.action.do in _RULES_OF_THUMB:
        yield Message(
            "The chances are level with this: {move} The rule of thumb is to {rule}.",
            move=action_words(state, level[0].action),
            rule=Message(_RULES_OF_THUMB[chosen.action.do]),
        )
    # What a move is for shows best against doing nothing.
    behind = [option for option in weighing.others if option not in level]
    if chosen.action.do not in OFFERS:
        behind.sort(key=lambda option: option.action.do not in _IDLE)
    for option in behind[:MAX_COMPARED]:
        if reasons := between(chosen.plan, option.plan):
            if chosen.action.do == Verb.END_TURN:  # which has no merits of its own
                plan = own_plan_words(state, option.actions)
                yield Message("It is better than this: {move}", move=plan)
            yield from reasons
            return


def _circumstances(state: State, chosen: Option) -> Reasons:
    action, player = chosen.action, state.players[chosen.action.seat]
    if action.do in OFFERS:
        yield from _of_offer(state, action)
    elif action.do == Verb.ACCEPT and state.offer:
        yield from _catch(state, state.offer, state.offer.seat)
    elif state.phase is Phase.ROLL and Verb.BUILD in [move.do for move in chosen.actions]:
        yield Message("You may also roll first, and build then. The figure for rolling omits that.")
    elif action.do in (Verb.BID, Verb.AUCTION):
        yield from _buyer(state, chosen)
    elif action.do == Verb.BANKRUPT:
        yield Message(
            "Selling and mortgaging everything would bring you only to {amount}.",
            amount=state.board.money(most_cash(state, player)),
        )
    elif player.in_jail and state.phase is Phase.ROLL:
        yield Message(
            N_("The figures count that in this game you collect no rent while in {jail}.")
            if state.settings.no_rent_in_jail
            else N_("The figures count that your rents still come in while you are in {jail}."),
            **state.board.names,
        )
    if state.settings.time_limit and state.last_round > state.round:
        yield Message("At this pace, time runs out in round {number}.", number=state.last_round)
    if chosen.plan.is_sure and not chosen.end.auction:
        yield from _danger(chosen.end, action.seat)


def _catch(state: State, offer: Action, rival: int) -> Reasons:
    for group in traded(state, offer).players[rival].groups:
        if group not in state.players[rival].groups:
            yield Message(
                "Mind that it gives {player} the whole {group} group.",
                player=state.players[rival].name,
                group=group_name(state.board, group),
            )


def _of_offer(state: State, offer: Action) -> Reasons:
    """Its odds are judged by whether a sound player and a keen one would each take it."""
    yield from _catch(state, offer, offer.to)
    rival, judges = state.players[offer.to], (normal_bot(state.board), Hard(state.board))
    takers = sum(judge.judge(state, rival, offer) is None for judge in judges)
    verdicts = (
        N_("{player} is unlikely to accept it. Its figure holds only if they do."),
        N_("{player} may accept it, though a keen player would not. Its figure holds if they do."),
        N_("{player} is likely to accept it. Its figure holds if they do."),
    )
    yield Message(verdicts[takers], player=rival.name)
    before, then = chances_in([state, traded(state, offer)])[:, offer.to].tolist()
    yield Message(
        "For {player}, the winning chance would go from {before} to {after}.",
        player=rival.name,
        before=percent(before),
        after=percent(then),
    )


def _buyer(state: State, chosen: Option) -> Reasons:
    """Who is expected to win the auction."""
    seat = chosen.action.seat
    for before, then in zip(state.players, chosen.end.players, strict=True):
        if then.seat != seat and then.assets > before.assets:
            yield Message(
                "The figures count on {player} winning the auction, for about {amount}.",
                player=then.name,
                amount=state.board.money(before.cash - then.cash),
            )
            return
    if chosen.action.do == Verb.BID:
        yield Message("The figures hold if nobody bids more.")


def _ceiling(bot: Hard, state: State, chosen: Option) -> int:
    """The highest price at which winning the auction is still no worse than passing."""
    assert state.auction
    seat, unit = chosen.action.seat, round_up(state, 1)

    def chance(plan: MovePlan) -> float:
        return max(option.chance for option in valued(whole(bot, plan)))

    def is_too_dear(price: int) -> bool:
        plans = buying.at_price(bot, state, seat, price)
        return plans is None or chance(plans[0]) < chance(plans[1])

    # It agrees with the advice, which a rule of thumb may have settled.
    bid = next((move for move in chosen.actions if move.do == Verb.BID), None)
    low = state.auction.price + bid.step if bid else 0
    high = most_cash(state, state.players[seat]) if bid else state.auction.price
    return max(low, first_amount(low, high, is_too_dear, unit) - unit)


def _danger(state: State, seat: int) -> Reasons:
    if not will_roll(state, seat):
        return
    risk, cash = risk_of(state, seat), state.board.money(state.players[seat].cash)
    if not risk.short:
        yield Message("You will have {cash}, and your next turn cannot cost more.", cash=cash)
        return
    yield Message(
        "You will have {cash}. The chance that your next turn costs more is {short}, and that it"
        " bankrupts you, {ruin}.",
        cash=cash,
        short=percent(risk.short),
        ruin=percent(risk.ruin),
    )


def advise_on(game: Game, draft: Action | None) -> Advice:
    """Advice on a legal offer that is being written. If it is blank, suggest an offer."""
    state, expert = game.paced, Expert(game.board)
    assert state.waiting_on is not None
    player = state.players[state.waiting_on]
    own = expert.weigh_own_moves(state, player)
    labels, without = [Message("With this trade"), Message("No trade")], own.chosen
    if state.offer:
        without = expert.best_after(state, Action(player.seat, Verb.DECLINE))
    if is_draft := bool(draft and (draft.give or draft.take)):
        assert draft
        trade = expert.best_after(state, draft)
    else:
        offers = (
            iter(()) if state.offer or state.debt else expert.proposals(state, player, game.memory)
        )
        if (trade := expert.with_offer(own, state, offers).chosen).action.do not in OFFERS:
            words = Message("No offer that a rival is likely to accept would clearly help you now.")
            return Advice(None, [without], words=words, labels=labels[1:])
    offer, notes = trade.action, [*_of_offer(state, trade.action)]
    if not offer.take or is_ahead(without.chance, trade.chance):
        gift = [Message("You would get nothing for it.")] * (not offer.take)
        notes = [
            *gift,
            *between(without.plan, trade.plan),
            *_catch(state, offer, offer.to),
            notes[-1],
        ]
        words = Message("Do not send this offer.")
        return Advice(None, [without, trade], None, words, labels[::-1], notes)
    if offer.give and not is_ahead(trade.chance, without.chance):
        rule = Message(_RULES_OF_THUMB[Verb.DECLINE])
        words = Message(
            "This trade leaves your chances level. The rule of thumb is to {rule}.", rule=rule
        )
        return Advice(None, [without, trade], None, words, labels[::-1], notes)
    words = Message("This trade would help you.") if is_draft else action_words(state, offer)
    notes = [*between(trade.plan, without.plan), *notes, *_danger(trade.end, player.seat)]
    return Advice(offer, [trade, without], None, words, labels, notes)
