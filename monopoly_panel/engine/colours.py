"""What the colour groups are called."""

from monopoly_panel.engine.board import Board
from monopoly_panel.messages import N_, Message

COLOUR_NAMES = {
    "brown": N_("Brown"),
    "light_blue": N_("Light blue"),
    "pink": N_("Pink"),
    "orange": N_("Orange"),
    "red": N_("Red"),
    "yellow": N_("Yellow"),
    "green": N_("Green"),
    "dark_blue": N_("Dark blue"),
}


def group_name(board: Board, group: frozenset[int]) -> Message:
    return Message(COLOUR_NAMES[board.spaces[min(group)].colour])
