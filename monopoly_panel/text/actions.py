"""An action as advice, as a lesson's instruction, or as a line in a list of moves."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.messages import N_, Message
from monopoly_panel.text.log import bundle_words

_WORDS = {
    Verb.ROLL: N_("Roll the dice."),
    Verb.END_TURN: N_("End your turn."),
    Verb.PAY_BAIL: N_("Pay the bail."),
    Verb.USE_JAIL_CARD: N_("Use your jail card."),
    Verb.BUY: N_("Buy it."),
    Verb.AUCTION: N_("Put it up for auction."),
    Verb.SKIP: N_("Skip it."),
    Verb.BID: N_("Raise the bid by {step}."),
    Verb.PASS: N_("Pass."),
    Verb.BUILD: N_("Build on {place}."),
    Verb.SELL: N_("Sell a building on {place}."),
    Verb.MORTGAGE: N_("Mortgage {place}."),
    Verb.UNMORTGAGE: N_("Lift the mortgage on {place}."),
    Verb.PAY_DEBT: N_("Pay the debt."),
    Verb.BANKRUPT: N_("Declare bankruptcy."),
    Verb.OFFER: N_("Offer {other} {give} for {take}."),
    Verb.COUNTER: N_("Offer {other} {give} for {take}."),
    Verb.ACCEPT: N_("Accept the offer."),
    Verb.DECLINE: N_("Decline the offer."),
    Verb.CANCEL: N_("Cancel your offer."),
    Verb.RESIGN: N_("Leave the game."),
    Verb.TIME_UP: N_("Time is up."),
    Verb.FINISH: N_("Finish on net worth."),
}
_OUT_OF_CONTEXT = {
    Verb.BUY: N_("Buy {place}."),
    Verb.AUCTION: N_("Put {place} up for auction."),
    Verb.SKIP: N_("Skip {place}."),
    Verb.BID: N_("Bid {price} for {place}."),
    Verb.PASS: N_("Pass on {place} at {price}."),
    Verb.ACCEPT: N_("Accept {get} from {other} for {give}."),
    Verb.DECLINE: N_("Decline {get} from {other} for {give}."),
}
_REPEATED = {
    Verb.BUILD: N_("Build {count} times on {place}."),
    Verb.SELL: N_("Sell {count} buildings on {place}."),
}
_OWN_AFFAIRS = (Verb.BUILD, Verb.SELL, Verb.MORTGAGE, Verb.UNMORTGAGE)


def action_words(state: State, action: Action) -> Message:
    return Message(
        _WORDS[action.do],
        place=state.board.spaces[action.position or 0],
        step=state.board.money(action.step or 0),
        other=state.players[action.to or 0].name,
        give=bundle_words(state, action.give),
        take=bundle_words(state, action.take),
    )


def move_words(state: State, action: Action) -> Message:
    """Describe a move in full, for a reader who cannot see the open decision."""
    if action.do not in _OUT_OF_CONTEXT:
        return action_words(state, action)
    if offer := state.offer:
        return Message(
            _OUT_OF_CONTEXT[action.do],
            get=bundle_words(state, offer.give),
            other=state.players[offer.seat].name,
            give=bundle_words(state, offer.take),
        )
    auction, board = state.auction, state.board
    position = auction.position if auction else state.players[action.seat].position
    price = auction.price + (action.step or 0) if auction else 0
    return Message(
        _OUT_OF_CONTEXT[action.do], place=board.spaces[position], price=board.money(price)
    )


def plan_words(state: State, steps: Sequence[Action]) -> Message:
    """Describe a series of moves, grouping the mortgages and each street's buildings."""
    spaces, sentences = state.board.spaces, []
    mortgages = [step for step in steps if step.do == Verb.MORTGAGE]
    # The mortgages come first, unless a purchase or a trade has to.
    opening = [] if steps[0].do in _OWN_AFFAIRS else [steps[0]]
    rest = (step for step in steps[len(opening) :] if step.do != Verb.MORTGAGE)
    for action, count in Counter([*opening, *mortgages[:1], *rest]).items():
        place = spaces[action.position or 0]
        if action.do == Verb.MORTGAGE:
            places = [spaces[step.position] for step in mortgages]
            sentences.append(Message(_WORDS[Verb.MORTGAGE], place=places))
        elif count > 1 and action.do in _REPEATED:
            sentences.append(Message(_REPEATED[action.do], count=count, place=place))
        else:
            sentences.append(action_words(state, action))
    return reduce(lambda first, then: Message("{first} {then}", first=first, then=then), sentences)


def own_plan_words(state: State, steps: Sequence[Action]) -> Message:
    """Describe a plan for a turn. A rival's answer, and the roll or end that follows, go unsaid."""
    first, *rest = steps
    own = (
        step
        for step in rest
        if step.seat == first.seat and step.do not in (Verb.END_TURN, Verb.ROLL)
    )
    return plan_words(state, [first, *own])
