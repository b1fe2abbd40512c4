"""Paying a charge that was above the payer's cash."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.buildings import sale_value
from monopoly_panel.engine.messages import Message
from monopoly_panel.engine.money import lacks_cash, transfer
from monopoly_panel.engine.mortgage import mortgage_value
from monopoly_panel.engine.state import Player, State


def check_pay(state: State, player: Player, _action: Action) -> Message | None:
    assert state.debt
    return lacks_cash(state, player, state.debt.amount)


def pay(state: State, _player: Player, _action: Action) -> None:
    assert state.debt
    transfer(state, state.debt)
    state.debt = None


def most_cash(state: State, player: Player) -> int:
    """The cash that a player would have after selling every building and mortgaging all."""
    total = player.cash
    for position in player.deeds - state.mortgaged:
        asset = state.board.spaces[position]
        total += mortgage_value(asset) + state.buildings[position] * sale_value(asset)
    return total
