"""The checks that building, mortgages and trades share."""

from monopoly_panel.engine.state import Player, State
from monopoly_panel.messages import Message


def not_owned(state: State, player: Player, position: int) -> Message | None:
    if position in player.assets:
        return None
    place = state.board.spaces[position]
    return Message("{player} does not own {place}.", player=player.name, place=place)


def group_is_built(state: State, position: int) -> Message | None:
    if not state.family_is_built(position):
        return None
    place = state.board.spaces[position]
    return Message("First sell the buildings in the colour group of {place}.", place=place)
