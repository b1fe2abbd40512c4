"""What each space does to a token that stops on it."""

from collections.abc import Callable

from monopoly_panel.engine.board import DECKS, Space
from monopoly_panel.engine.events import Payment, Rested
from monopoly_panel.engine.rules.cards import CARDS_PER_ROLL, draw
from monopoly_panel.engine.rules.jail import send_to_jail
from monopoly_panel.engine.rules.money import charge, transfer
from monopoly_panel.engine.rules.rent import collect_rent
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Cause, Reason


def land(state: State, player: Player, cards_left: int = CARDS_PER_ROLL) -> None:
    space = state.board.spaces[player.position]
    if effect := EFFECTS.get(space.type):
        effect(state, player, space)
    elif space.type in DECKS:
        if not cards_left:
            state.events.append(Rested(player.seat, space.position, Cause.CARD_LIMIT))
        elif card := draw(state, player, space.type):
            if card.times:
                _asset(state, player, state.board.spaces[player.position], card.times)
            else:
                land(state, player, cards_left - 1)


def _asset(state: State, player: Player, asset: Space, times: int = 0) -> None:
    owner = state.owners[asset.position]
    if owner is None:
        state.for_sale = asset.position
    else:
        collect_rent(state, player, state.players[owner], asset, times)


def _tax(state: State, player: Player, space: Space) -> None:
    charge(state, Payment(player.seat, None, space.tax, Reason.TAX, space.position))


def _go_to_jail(state: State, player: Player, _space: Space) -> None:
    send_to_jail(state, player, Cause.SPACE)


def _parking(state: State, player: Player, space: Space) -> None:
    """Free Parking does nothing, unless the jackpot house rule has put money there."""
    if state.jackpot:
        amount, state.jackpot = state.jackpot, 0
        transfer(state, Payment(None, player.seat, amount, Reason.JACKPOT, space.position))


EFFECTS: dict[str, Callable[[State, Player, Space], None]] = {
    "street": _asset,
    "station": _asset,
    "utility": _asset,
    "tax": _tax,
    "go_to_jail": _go_to_jail,
    "parking": _parking,
}
