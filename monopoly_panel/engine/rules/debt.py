"""Paying a charge that was above the payer's cash."""

import math

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.buildings import sale_value
from monopoly_panel.engine.rules.money import lacks_cash, transfer
from monopoly_panel.engine.rules.mortgage import mortgage_value
from monopoly_panel.engine.state import Player, State
from monopoly_panel.messages import Message


def check_pay(state: State, player: Player, _action: Action) -> Message | None:
    assert state.debt
    return lacks_cash(state, player, state.debt.amount)


def pay(state: State, _player: Player, _action: Action) -> None:
    assert state.debt
    transfer(state, state.debt)
    state.debt = None


def most_cash(state: State, player: Player, enough: float = math.inf) -> int:
    """The cash after selling and mortgaging everything. It stops counting at `enough`."""
    total, spaces = player.cash, state.board.spaces
    for position in player.assets:
        if position not in state.mortgaged:
            total += mortgage_value(spaces[position])
            if level := state.buildings[position]:
                total += level * sale_value(spaces[position])
            if total >= enough:
                break
    return total
