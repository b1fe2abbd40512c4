"""What each player has asked the table to do for them."""

from contextlib import suppress
from dataclasses import asdict, dataclass, fields

import param

from monopoly_panel.engine.board import Board
from monopoly_panel.fields import parse_whole
from monopoly_panel.models.model import Model
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.notes import Note

MAX_PLAYERS_KEPT = 100


@dataclass(frozen=True)
class Habits:
    end_turn: bool = False
    quiet_notices: bool = False
    no_bot_offers: bool = False
    bid_up_to: str = ""  # as typed


NO_HABITS = Habits()


def sum_typed(typed: str, board: Board, price: int) -> int | None:
    """From "৳2,000", or from "90%" of the price. None for anything else."""
    text = typed.strip().removeprefix(board.currency)
    number = parse_whole(text.removesuffix("%"))
    if number is None or number < 0:
        return None
    return price * number // 100 if text.endswith("%") else number


class KeptHabits(Model):
    """By the player's name, so that they follow a person from game to game."""

    by_name = param.Dict({}, constant=True, doc="Each player's Habits.")

    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self._note = Note(None, "habits")

    def read_from(self, library: Library | None) -> None:
        """Also to take up what another tab has chosen."""
        if library is not self._library:
            self._library, self._note = library, Note(library.notes if library else None, "habits")
        elif not self._note.refresh():
            return
        known = [it.name for it in fields(Habits)]
        self.publish(
            by_name={
                name: Habits(**{key: kept[key] for key in known if key in kept})
                for name, kept in self._note.data.items()
            }
        )

    def of(self, name: str) -> Habits:
        habits: Habits = self.by_name.get(name.casefold(), NO_HABITS)
        return habits

    def change(self, name: str, habits: Habits) -> None:
        key = name.casefold()
        self.publish(by_name=self.by_name | {key: habits})
        with suppress(OSError):  # they still hold in this tab
            self._note.update(
                lambda kept: dict([*kept.items()][-MAX_PLAYERS_KEPT:]) | {key: asdict(habits)}
            )
