"""Explains why a move is wrong for a lesson's step, when the author gave no explanation."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.messages import N_, Message
from monopoly_panel.text.log import bundle_words

_TRADING = N_("A trade would change who owns what, and this step needs it as it is.")
_INSTEAD = {
    Verb.ROLL: N_("Rolling would move you on. This step has something to do before that."),
    Verb.END_TURN: N_("Ending the turn hands the dice on, and this step has more for you to do."),
    Verb.PAY_BAIL: N_("Bail would cost you {bail}. This step shows another way out."),
    Verb.USE_JAIL_CARD: N_("That would use your card up. This step shows another way out."),
    Verb.BUY: N_("Buying would take it at its full price. This step shows another choice."),
    Verb.AUCTION: N_("An auction would let a rival win it. This step shows another choice."),
    Verb.SKIP: N_("Skipping would leave it for whoever lands there next."),
    Verb.BID: N_("A bid binds you to pay if the others pass. This step does not bid now."),
    Verb.PASS: N_("A pass is final: you could not bid again in this auction."),
    Verb.BUILD: N_("Building on {place} would spend cash, and this step does not build now."),
    Verb.SELL: N_("Selling a building on {place} would bring back only half of its cost."),
    Verb.MORTGAGE: N_("Mortgaged, {place} would earn no rent, and this step needs no loan now."),
    Verb.UNMORTGAGE: N_("Lifting the mortgage on {place} would spend cash that this step keeps."),
    Verb.PAY_DEBT: N_("You will pay, but this step has something to do before that."),
    Verb.BANKRUPT: N_("Going bankrupt would end your game, and this step shows how to go on."),
    Verb.OFFER: _TRADING,
    Verb.COUNTER: N_("A counter-offer would go on bargaining. This step answers the offer."),
    Verb.ACCEPT: N_("Accepting would make the trade at once. Look again at what each side gets."),
    Verb.DECLINE: N_("Declining would lose this trade. Look again at what each side gets."),
    Verb.CANCEL: N_("Cancelling would take your offer back before it is answered."),
}


def why_not_this(state: State, made: Action, wanted: Action) -> Message:
    board = state.board
    place = board.spaces[made.position or 0]
    if made.do != wanted.do:
        return Message(_INSTEAD.get(made.do, _TRADING), place=place, bail=board.money(board.bail))
    if made.position != wanted.position:
        return Message(
            "That is the right move on the wrong place: this step is about {wanted}, not {place}.",
            wanted=board.spaces[wanted.position],
            place=place,
        )
    if state.auction and made.step != wanted.step:
        return Message(
            "That would take the bid to {made}. This step takes it to {wanted}.",
            made=board.money(state.auction.price + made.step),
            wanted=board.money(state.auction.price + wanted.step),
        )
    if made.to != wanted.to:
        return Message("This step trades with {player}.", player=state.players[wanted.to].name)
    return Message(
        "You offered {give} for {take}, and this step's terms are different.",
        give=bundle_words(state, made.give),
        take=bundle_words(state, made.take),
    )
