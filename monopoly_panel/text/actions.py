"""An action as advice, or as a lesson's instruction."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.messages import N_, Message
from monopoly_panel.engine.state import State
from monopoly_panel.text.log import bundle_words

_WORDS = {
    "roll": N_("Roll the dice."),
    "end_turn": N_("End your turn."),
    "pay_bail": N_("Pay the bail."),
    "use_jail_card": N_("Use your jail card."),
    "buy": N_("Buy it."),
    "auction": N_("Put it up for auction."),
    "skip": N_("Skip it."),
    "bid": N_("Raise the bid by {step}."),
    "pass": N_("Pass."),
    "build": N_("Build on {place}."),
    "sell": N_("Sell a building on {place}."),
    "mortgage": N_("Mortgage {place}."),
    "unmortgage": N_("Lift the mortgage on {place}."),
    "pay_debt": N_("Pay the debt."),
    "bankrupt": N_("Declare bankruptcy."),
    "offer": N_("Offer {other} {give} for {take}."),
    "counter": N_("Offer {other} {give} for {take}."),
    "accept": N_("Accept the offer."),
    "decline": N_("Decline the offer."),
    "cancel": N_("Cancel your offer."),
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
