"""Trades between players."""

from dataclasses import replace

from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.events import Payment, Trade
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.rules.money import lacks_cash, transfer
from monopoly_panel.engine.rules.ownership import group_is_built, not_owned
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Reason, Stage, Verb
from monopoly_panel.messages import Message


def check_offer(state: State, player: Player, offer: Action) -> Message | None:
    if offer.to >= len(state.players):
        return Message("There is no seat {seat} at this table.", seat=offer.to)
    other = state.players[offer.to]
    if other is player:
        return Message("A trade needs another player.")
    if other.bankrupt:
        return Message("{player} is bankrupt.", player=other.name)
    if not offer.give and not offer.take:
        return Message("The offer has nothing on either side.")
    return (
        _cannot_give(state, player, offer.give)
        or _cannot_give(state, other, offer.take)
        or _cheats_creditor(state, offer)
    )


def _cheats_creditor(state: State, offer: Action) -> Message | None:
    """A debtor may sell at a loss only if it beats the bank's terms and covers the debt."""
    debt, parties = state.debt, (offer.seat, offer.to)
    if debt is None or debt.payer is None or debt.payer not in parties or debt.payee in parties:
        return None
    trial = state.copy()
    exchange(trial, offer)
    before, after = state.players[debt.payer], trial.players[debt.payer]
    cards_lost = (before.jail_cards - after.jail_cards) * state.board.bail
    if net_worth(trial, after) - cards_lost >= net_worth(state, before):
        return None
    if most_cash(trial, after) >= max(debt.amount, most_cash(state, before) + 1):
        return None
    return Message(
        "{player} is in debt, so may sell below the price only for more than the bank would"
        " give, and only if that covers the debt.",
        player=before.name,
    )


def _cannot_give(state: State, player: Player, bundle: Bundle) -> Message | None:
    for position in bundle.assets:
        if refusal := not_owned(state, player, position) or group_is_built(state, position):
            return refusal
    if bundle.jail_cards and not state.settings.trade_jail_cards:
        return Message("Jail cards cannot be traded in this game.")
    if bundle.jail_cards > player.jail_cards:
        return Message("{player} does not have that many jail cards.", player=player.name)
    return lacks_cash(state, player, bundle.cash)


def propose(state: State, _player: Player, offer: Action) -> None:
    state.offer = offer
    state.events.append(Trade(Stage.OFFERED, offer.seat, offer.to, offer.give, offer.take))


def check_accept(state: State, _player: Player, _action: Action) -> Message | None:
    """Check ownership, buildings and cash again before an offer is accepted."""
    assert state.offer
    return check_offer(state, state.players[state.offer.seat], state.offer)


def accept(state: State, _player: Player, _action: Action) -> None:
    exchange(state, close(state, Stage.ACCEPTED))


def exchange(state: State, offer: Action) -> None:
    proposer, recipient = state.players[offer.seat], state.players[offer.to]
    _give(state, proposer, recipient, offer.give)
    _give(state, recipient, proposer, offer.take)


def _give(state: State, giver: Player, taker: Player, bundle: Bundle) -> None:
    """A mortgaged asset stays mortgaged, with no interest due."""
    state.set_owner(bundle.assets, taker.seat)
    giver.jail_cards -= bundle.jail_cards
    taker.jail_cards += bundle.jail_cards
    if bundle.cash:
        transfer(state, Payment(giver.seat, taker.seat, bundle.cash, Reason.TRADE))


def decline(state: State, _player: Player, _action: Action) -> None:
    close(state, Stage.DECLINED)


def check_counter(state: State, player: Player, action: Action) -> Message | None:
    assert state.offer
    if action.to != state.offer.seat:
        return Message(
            "A counter-offer goes to {player}.", player=state.players[state.offer.seat].name
        )
    return check_offer(state, player, action)


def counter(state: State, player: Player, action: Action) -> None:
    """Decline an offer, and make another in its place."""
    decline(state, player, action)
    propose(state, player, replace(action, do=Verb.OFFER))


def check_cancel(state: State, player: Player, _action: Action) -> Message | None:
    assert state.offer
    if player.seat == state.offer.seat:
        return None
    proposer = state.players[state.offer.seat]
    return Message("Only {player} can cancel this offer.", player=proposer.name)


def cancel(state: State, _player: Player, _action: Action) -> None:
    close(state, Stage.CANCELLED)


def close(state: State, stage: Stage) -> Action:
    offer, state.offer = state.offer, None
    assert offer
    state.events.append(Trade(stage, offer.seat, offer.to, offer.give, offer.take))
    return offer
