"""A quicker game: what each player has asked the table to do for them."""

from dataclasses import asdict, dataclass, fields

import param

from monopoly_panel.engine.board import Board
from monopoly_panel.fields import parse_whole
from monopoly_panel.models.base import Model
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.notes import Note

MAX_PLAYERS_SAVED = 100
_NOTE = "habits"  # the name under which releases stored them


@dataclass(frozen=True)
class AutoPlay:
    end_turn: bool = False
    quiet_notices: bool = False
    no_bot_offers: bool = False
    bid_up_to: str = ""  # as typed
    auction: str = ""  # names one auction, for which `auction_limit` holds instead
    auction_limit: str = ""  # empty if they have stopped the table bidding in it


def sum_typed(typed: str, board: Board, price: int) -> int | None:
    """From "৳2,000", or from "90%" of the price. None for anything else."""
    text = typed.strip().removeprefix(board.currency)
    number = parse_whole(text.removesuffix("%"))
    if number is None or number < 0:
        return None
    return price * number // 100 if text.endswith("%") else number


class SavedAutoPlay(Model):
    """Saved by the player's name, so that the choices follow a person from game to game."""

    by_name = param.Dict({}, constant=True, doc="Each player's AutoPlay.")

    def __init__(self) -> None:
        super().__init__()
        self._library: Library | None = None
        self._note = Note(None, _NOTE)

    def read_from(self, library: Library | None) -> None:
        """Call it again to take in what another tab has chosen."""
        if library is not self._library:
            self._library, self._note = library, Note(library.notes if library else None, _NOTE)
        elif not self._note.refresh():
            return
        known = [field.name for field in fields(AutoPlay)]
        self.publish(
            by_name={
                name: AutoPlay(**{key: saved[key] for key in known if key in saved})
                for name, saved in self._note.data.items()
            }
        )

    def of(self, name: str) -> AutoPlay:
        return self.by_name.get(name.casefold()) or AutoPlay()

    def change(self, name: str, choices: AutoPlay) -> None:
        key = name.casefold()
        self.publish(by_name=self.by_name | {key: choices})
        self._note.update(
            lambda saved: dict([*saved.items()][-MAX_PLAYERS_SAVED:]) | {key: asdict(choices)}
        )
