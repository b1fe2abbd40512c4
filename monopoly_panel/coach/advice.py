"""What the expert would do now, and the figures that decide it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from monopoly_panel.bots.expert.bot import Expert
from monopoly_panel.bots.expert.options import Option, Weighing
from monopoly_panel.bots.expert.trading import TO_ACCEPT, Trader, traded
from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.bots.winning import chances_in
from monopoly_panel.coach.reasons import between, in_favour, percent
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.messages import N_, Message
from monopoly_panel.odds.rolls import risk_of, will_roll
from monopoly_panel.text.actions import action_words, plan_words

MAX_CHOICES = 3
TOO_CLOSE = 0.005
Reasons = Iterator[Message]


@dataclass(frozen=True)
class Advice:
    action: Action | None  # None where the advice is to make no offer
    words: Message
    reasons: list[Message]
    chances: Sequence[tuple[Message, float]] = ()  # the advised choice, and then worse ones


def advise(game: RememberedMatch) -> Advice:
    """Advice for the seat that decides next. The coach cannot see the future dice."""
    state = game.state
    assert state.waiting_on is not None
    weighing = Expert(game.board).weigh(state, state.players[state.waiting_on], game.memory)
    return _explained(state, weighing)


def _explained(state: State, weighing: Weighing) -> Advice:
    chosen, action = weighing.chosen, weighing.chosen.action
    # A declined offer can score slightly higher. The reasons then explain the choice.
    ranked = [chosen, *(option for option in weighing.others if option.chance <= chosen.chance)]
    reasons = [*_circumstances(state, chosen), *_no_deal_with(weighing.holdouts)]
    reasons += _undecided(state, weighing)
    if weighing.others and weighing.others[0].chance <= chosen.chance - TOO_CLOSE:
        reasons += between(chosen, weighing.others[0])
    return Advice(
        action,
        action_words(state, action),
        [*reasons, *_danger(chosen.end, action.seat)],
        [
            (
                Message("With this move")
                if option is chosen
                else action_words(state, option.action),
                option.chance,
            )
            for option in ranked[:MAX_CHOICES]
        ],
    )


def _circumstances(state: State, chosen: Option) -> Reasons:
    action, player = chosen.action, state.players[chosen.action.seat]
    if len(chosen.actions) > 1:
        yield Message(
            "The figures are for the whole plan. {plan}", plan=plan_words(state, chosen.actions)
        )
    if action.do in (Verb.OFFER, Verb.COUNTER):
        yield Message("The figures hold if {player} accepts.", player=state.players[action.to].name)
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


def _no_deal_with(holdouts: Collection[int]) -> Reasons:
    if holdouts:
        yield Message("The figures count on no later trade with anyone who keeps declining.")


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


def _undecided(state: State, weighing: Weighing) -> Reasons:
    """The reason for the advice when the chances alone do not decide it."""
    close = (
        option for option in weighing.others if option.chance > weighing.chosen.chance - TOO_CLOSE
    )
    if (rival := next(close, None)) is None:
        return
    if rival.action.do != Verb.ACCEPT:
        yield Message(
            "It is too close to call against this: {move}", move=action_words(state, rival.action)
        )
    elif weighing.poorer_by:
        yield Message(
            "Counting cash, prices and groups, the offer leaves you {amount} poorer.",
            amount=state.board.money(weighing.poorer_by),
        )
    else:
        yield Message("The offer brings you no clear gain, and a trade cannot be taken back.")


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


def advise_on(game: RememberedMatch, draft: Action | None) -> Advice:
    """Advice on a legal offer that is being written. If it is blank, suggest an offer."""
    state = game.state
    assert state.waiting_on is not None
    player = state.players[state.waiting_on]
    # A counter-offer is weighed like the offer that it answers.
    holdouts = () if state.offer else game.memory.holdouts(state, player)
    trader = Trader(Expert(game.board), state, player, holdouts)
    no_trade = Message("No trade"), trader.chance
    draft = draft if draft and (draft.give or draft.take) else None
    offer = draft or (None if state.offer else next(trader.offers(game.memory), None))
    if offer is None:
        words = Message("No offer that a rival is likely to accept would clearly help you now.")
        return Advice(None, words, [], [no_trade])
    end, seat = traded(state, offer), offer.seat
    before, then = chances_in([state, end], holdouts).tolist()
    chances = [(Message("With this trade"), then[seat]), no_trade]
    gain, margin = then[seat] - before[seat], trader.least_gain(TO_ACCEPT)
    rival = Message(
        "For {player}, the winning chance would go from {before} to {after}.",
        player=state.players[offer.to].name,
        before=percent(before[offer.to]),
        after=percent(then[offer.to]),
    )
    notes = [rival, *_no_deal_with(holdouts)]
    if gain < 0 and gain <= -margin:
        reasons = [*in_favour(seat, state, end), *notes]
        return Advice(None, Message("Do not send this offer."), reasons, chances[::-1])
    if gain < margin:
        return Advice(None, Message("This trade is too close to call."), notes, chances)
    words = Message("This trade would help you.") if draft else action_words(state, offer)
    reasons = [*in_favour(seat, end, state), *notes, *_danger(end, seat)]
    return Advice(offer, words, reasons, chances)
