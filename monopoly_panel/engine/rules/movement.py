"""Tokens going round the board."""

from collections.abc import Sequence

from monopoly_panel.engine.board import GO, SIZE
from monopoly_panel.engine.events import Moved, Payment
from monopoly_panel.engine.rules.money import transfer
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Reason


def move(state: State, player: Player, steps: int) -> None:
    """Passing GO or landing on it pays the salary, once, unless the move is backward."""
    start = player.position
    player.position = end = (start + steps) % SIZE
    state.events.append(Moved(player.seat, start, end, steps))
    if start + steps >= SIZE:
        times = 2 if end == GO and state.settings.double_go else 1
        figures = {"base": state.board.salary, "times": times}
        transfer(
            state,
            Payment(None, player.seat, state.board.salary * times, Reason.SALARY, GO, figures),
        )


def steps_to_next(start: int, targets: Sequence[int]) -> int:
    return min((target - start - 1) % SIZE + 1 for target in targets)
