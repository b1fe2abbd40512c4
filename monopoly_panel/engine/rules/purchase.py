"""The choice on an unowned asset: buy it, auction it or skip it."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Payment, Skipped
from monopoly_panel.engine.rules.auction import open_auction
from monopoly_panel.engine.rules.money import lacks_cash, transfer
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Reason
from monopoly_panel.messages import Message


def check_buy(state: State, player: Player, _action: Action) -> Message | None:
    return lacks_cash(state, player, state.board.spaces[player.position].price)


def buy(state: State, player: Player, _action: Action) -> None:
    asset = state.board.spaces[player.position]
    state.for_sale = None
    state.set_owner([asset.position], player.seat)
    transfer(state, Payment(player.seat, None, asset.price, Reason.BUY, asset.position))


def check_auction(state: State, _player: Player, _action: Action) -> Message | None:
    return None if state.settings.auctions else Message("Auctions are off in this game.")


def auction(state: State, player: Player, _action: Action) -> None:
    state.for_sale = None
    open_auction(state, player.position, player.seat)


def check_skip(state: State, _player: Player, _action: Action) -> Message | None:
    if state.settings.must_auction and state.settings.auctions:
        return Message("By the house rules, an asset that is not bought must be auctioned.")
    return None


def skip(state: State, player: Player, _action: Action) -> None:
    state.for_sale = None
    state.events.append(Skipped(player.seat, player.position))
