"""An action as advice, or as a lesson's instruction."""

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
}


def action_words(state: State, action: Action) -> Message:
    return Message(
        _WORDS[action.do],
        place=state.board.spaces[action.position or 0],
        step=state.board.money(action.step or 0),
        other=state.players[action.to or 0].name,
        give=bundle_words(state, action.give),
        take=bundle_words(state, action.take),
    )
