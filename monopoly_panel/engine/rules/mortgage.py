"""Mortgages."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Space
from monopoly_panel.engine.events import Payment
from monopoly_panel.engine.rules.money import lacks_cash, transfer
from monopoly_panel.engine.rules.ownership import group_is_built, not_owned
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Reason
from monopoly_panel.messages import Message


def mortgage_value(asset: Space) -> int:
    """Half the price, rounded down."""
    return asset.price // 2


def lifting_cost(asset: Space) -> int:
    """110% of the mortgage value, rounded down."""
    return mortgage_value(asset) * 110 // 100


def interest(asset: Space) -> int:
    """What an heir owes on a mortgage: 10% of its value, rounded up."""
    return -(-mortgage_value(asset) // 10)


def check_mortgage(state: State, player: Player, action: Action) -> Message | None:
    if refusal := not_owned(state, player, action.position):
        return refusal
    if action.position in state.mortgaged:
        return Message("{place} is already mortgaged.", place=state.board.spaces[action.position])
    return group_is_built(state, action.position)


def mortgage(state: State, player: Player, action: Action) -> None:
    asset = state.board.spaces[action.position]
    state.mortgaged |= {asset.position}
    transfer(
        state, Payment(None, player.seat, mortgage_value(asset), Reason.MORTGAGE, asset.position)
    )


def check_lift(state: State, player: Player, action: Action) -> Message | None:
    asset = state.board.spaces[action.position]
    if refusal := not_owned(state, player, asset.position):
        return refusal
    if asset.position not in state.mortgaged:
        return Message("{place} is not mortgaged.", place=asset)
    return lacks_cash(state, player, lifting_cost(asset))


def lift(state: State, player: Player, action: Action) -> None:
    asset = state.board.spaces[action.position]
    state.mortgaged -= {asset.position}
    figures = {"value": mortgage_value(asset)}
    cost = lifting_cost(asset)
    transfer(state, Payment(player.seat, None, cost, Reason.UNMORTGAGE, asset.position, figures))
