"""Positions as rows of numbers, so that the network can evaluate many at once."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from monopoly_panel.engine.board import SIZE
from monopoly_panel.engine.state import State

Floats = NDArray[np.floating[Any]]
NO_LIMIT = -1
_OF_A_PLAYER = 6


class Style(IntEnum):
    """What is known of how everyone at a table plays."""

    UNKNOWN = 0
    BUILDS_HARD = 1  # as the hard bot does
    KEEN = 2  # and trades as it does, too


def row_of(
    state: State, holdouts: Collection[int] = (), style: Style = Style.UNKNOWN
) -> tuple[list[int], list[int]]:
    """The seats still playing, from the one whose turn it is, and what anyone can see of them."""
    seats = state.seats_from(state.turn)
    places = {None: -1} | {seat: place for place, seat in enumerate(seats)}
    row = [*map(places.__getitem__, state.owners), *state.buildings, *[0] * SIZE]
    for position in state.mortgaged:
        row[2 * SIZE + position] = 1
    row += (not state.may_roll, state.jackpot, style)
    for seat in seats:
        player, turns_left = state.players[seat], NO_LIMIT
        if state.last_round:
            is_due = seat > state.turn or (seat == state.turn and state.may_roll)
            turns_left = state.last_round - state.round + is_due
        jail = player.in_jail + player.jail_rolls
        row += (player.cash, player.position, jail, player.jail_cards, turns_left, seat in holdouts)
    return seats, row


class Positions:
    """Rows with the same number of players. The axes are the position, the player and the space."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        table = np.array(rows, np.float32)
        spaces = table[:, : 3 * SIZE].reshape(-1, 3, 1, SIZE)
        owners, self.buildings, self.mortgaged = spaces.swapaxes(0, 1)
        self.has_rolled, self.jackpot, self.style = table[:, 3 * SIZE : 3 * SIZE + 3].T[..., None]
        players = table[:, 3 * SIZE + 3 :].reshape(len(table), -1, _OF_A_PLAYER)
        self.cash, self.token, self.jail, self.cards, self.turns_left, self.holds_out = (
            players.transpose(2, 0, 1)
        )
        self.players = players.shape[1]
        self.owns: Floats = (owners == np.arange(self.players)[:, None]).astype(np.float32)
