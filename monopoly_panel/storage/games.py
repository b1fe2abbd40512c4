"""The games that are saved after every move.

Each is an ordinary save, of which a move rewrites only the end. Beside it is a card: what a list
shows of the game, and a copy of that end, which mends the save if the writing was cut short.
"""

import json
import logging
import os
import time
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.engine.match import Match
from monopoly_panel.errors import DataError, SaveError, reported_as
from monopoly_panel.fields import Field
from monopoly_panel.formats import files
from monopoly_panel.formats.saves import MAX_SAVE_BYTES, GrowingSave, Saved, read_save
from monopoly_panel.storage.folder import Folder, StaleError

logger = logging.getLogger(__name__)
CARD_VERSION = 1
MAX_KEPT = 100
MAX_UNPLAYED = 3
GAME_NAME_LENGTH = 40
# How much a list may read of saves that have no card yet, as those of version 1.0 have not.
QUICK_BYTES = 100_000
# After this much, the save is flushed to the disk, and the card need not hold it any more.
_UNFLUSHED_BYTES = 2000
Revision = tuple[int, int]  # a save's size and time


@dataclass(frozen=True)
class Card:
    id: str
    revision: Revision = (0, 0)
    name: str = ""  # if the player gave it one
    is_copy: bool = False
    coach: bool = False
    is_damaged: bool = False
    names: list[str] = field(default_factory=list)  # empty until the save has been read
    board: str = ""
    round: int = 0
    is_over: bool = False
    has_moves: bool = False
    colours: list[str] = field(default_factory=list)
    owners: list[int | None] = field(default_factory=list)
    positions: list[int | None] = field(default_factory=list)

    @property
    def saved(self) -> float:
        return self.revision[1] / 1e9

    @property
    def can_go_on(self) -> bool:
        return bool(self.names) and not (self.is_over or self.is_damaged)

    def showing(self, game: Match) -> "Card":
        return replace(
            self,
            is_damaged=False,
            names=[it.name for it in game.players],
            board=game.board.name,
            round=game.state.round,
            is_over=game.winner is not None,
            has_moves=bool(game.history),
            colours=[it.colour for it in game.board.spaces],
            owners=list(game.state.owners),
            positions=[None if it.bankrupt else it.position for it in game.players],
        )


@dataclass(frozen=True)
class Hold:
    """What a writer knows of a save: which revision it is, and how much of it is on the disk."""

    id: str
    revision: Revision | None = None
    flushed: int = 0


class Games(Folder):
    suffix = ".json"

    def revision(self, game_id: str, deleted: bool = False) -> Revision | None:
        """Differs after every write. None if there is no such game."""
        try:
            status = self.path(game_id, deleted).stat()
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns

    def card(self, game_id: str) -> Card:
        """As it was last written, or a blank one."""
        try:
            with self._card_path(game_id).open("rb") as file:
                written = json.loads(file.readline())["card"]
            return Card(**written | {"id": game_id, "revision": tuple(written["revision"])})
        except (OSError, ValueError, TypeError, LookupError):
            return Card(game_id)

    def cards(self, most_bytes: float = QUICK_BYTES) -> list[Card]:
        """The newest first. A save is read only if its card is missing or out of date."""
        found = []
        for game_id in self.ids():
            card, revision = self.card(game_id), self.revision(game_id)
            if revision and card.revision != revision:
                card = Card(game_id, revision, card.name)
                if revision[0] <= most_bytes:
                    most_bytes -= revision[0]
                    card = self._card_from_save(card)
            found.append(card)
        return found

    def deleted_cards(self, most: int) -> list[Card]:
        return [self.card(game_id) for game_id in self.ids(deleted=True)[:most]]

    def content(self, game_id: str) -> bytes:
        """The file as it is, for a download. Raises DataError."""
        return self._contents(game_id)[1]

    def rename(self, game_id: str, name: str) -> None:
        """An empty name leaves it known by its players. Raises DataError and OSError."""
        name = Field(name).text(GAME_NAME_LENGTH, may_be_empty=True)
        self.amend(game_id, name=name, **({"is_copy": False} if name else {}))

    def amend(self, game_id: str, **facts: Any) -> None:
        """Change the card alone."""
        with self.locked():
            self._write_card(replace(self.card(game_id), **facts), *self._spare_ending(game_id))

    def read(self, game_id: str, kind: type[Saved]) -> tuple[Saved, Field, Hold, bytes]:
        """The game, what its table stored, a hold on it, and its bytes. Raises SaveError."""
        path = self.path(game_id)
        with reported_as(SaveError, path.name):
            hold, content, mended = self._contents(game_id)
            try:
                game, table = _parsed(content, kind)
            except DataError as error:
                try:
                    (game, table), content = _parsed(mended, kind), b""
                except DataError:
                    self._note_damage(hold, error)
                    raise error from None
        with suppress(OSError), self.locked():
            card = replace(self.card(game_id), revision=hold.revision or (0, 0)).showing(game)
            if self.revision(game_id) == hold.revision and card != self.card(game_id):
                self.amend(game_id, **asdict(card))
        return game, table, hold, content

    def write(
        self, hold: Hold, save: GrowingSave, ending: bytes, game: Match, **facts: Any
    ) -> Hold:
        """`facts` go on the card. Raises StaleError if the save is newer than the hold."""
        path, body = self.path(hold.id), save.body
        with self.locked():
            if (found := self.revision(hold.id)) not in (None, hold.revision):
                raise StaleError
            # Whole microseconds, which every common file system keeps.
            now = max(time.time_ns() // 1000 * 1000, found[1] + 1000 if found else 0)
            card = replace(self.card(hold.id), revision=(len(body) + len(ending), now), **facts)
            if flushed := min(hold.flushed, save.unchanged) if found else 0:
                self._write_card(
                    card.showing(game), flushed, rest := bytes(body[flushed:]) + ending
                )
                is_due = len(body) - flushed > _UNFLUSHED_BYTES
                _overwrite(path, flushed, rest, flush=is_due)
                flushed = len(body) if is_due else flushed
            else:
                self._write_card(card.showing(game))
                files.write_atomically(path, bytes(body) + ending)
                flushed = len(body)
            os.utime(path, ns=(now, now))
            save.unchanged = len(body)
            return Hold(hold.id, self.revision(hold.id), flushed)

    def make_room(self, for_id: str) -> None:
        """Finished games are deleted first, then the oldest, and those with a name last.

        Games without a move are counted apart, so that they never push a played one out.
        """
        cards = [it for it in self.cards(0) if it.names and not it.is_damaged]
        cards.sort(key=lambda it: (it.id != for_id, not it.name, it.is_over))
        unplayed = [it for it in cards if not (it.has_moves or it.name)]
        for card in [it for it in cards if it not in unplayed][MAX_KEPT:]:
            self.delete(card.id)
        for card in unplayed[MAX_UNPLAYED:]:
            with self.locked():
                if self.revision(card.id) == card.revision:
                    self.path(card.id).unlink()
                    self._forget(card.id)
        self.empty_bin()

    def _card_from_save(self, unread: Card) -> Card:
        try:
            game = self.read(unread.id, RememberedMatch)[0]
        except SaveError:
            return replace(self.card(unread.id), revision=unread.revision, is_damaged=True)
        return replace(self.card(unread.id), revision=unread.revision).showing(game)

    def _contents(self, game_id: str) -> tuple[Hold, bytes, bytes]:
        """The save as it is, and as its card says that it should be."""
        with ExitStack() as stack:
            with suppress(OSError):  # a folder that cannot be written has no other writer
                stack.enter_context(self.locked())
            content = files.read_bytes(self.path(game_id), MAX_SAVE_BYTES)
            offset, ending = self._spare_ending(game_id)
            mended = content[:offset] + ending if 0 < offset <= len(content) else b""
            return Hold(game_id, self.revision(game_id)), content, mended

    def _note_damage(self, hold: Hold, error: DataError) -> None:
        logger.warning(
            "The saved game %s cannot be opened: %s It is kept. Put a backup's copy in its place,"
            " or delete it from Saved games.",
            self.path(hold.id),
            error,
        )
        with suppress(OSError):
            if hold.revision:
                self.amend(hold.id, revision=hold.revision, is_damaged=True)

    def _card_path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.card"

    def _write_card(self, card: Card, offset: int = 0, ending: bytes = b"") -> None:
        heading = {"version": CARD_VERSION, "card": vars(card), "offset": offset}
        files.write_atomically(
            self._card_path(card.id), files.compact_json(heading) + b"\n" + ending
        )

    def _spare_ending(self, game_id: str) -> tuple[int, bytes]:
        try:
            heading, _, ending = self._card_path(game_id).read_bytes().partition(b"\n")
            return int(json.loads(heading)["offset"]), ending
        except (OSError, ValueError, TypeError, LookupError):
            return 0, b""

    def _forget(self, game_id: str) -> None:
        if not self.path(game_id).exists():
            self._card_path(game_id).unlink(missing_ok=True)


def _parsed(content: bytes, kind: type[Saved]) -> tuple[Saved, Field]:
    return read_save(files.parse_json(files.decode(content, MAX_SAVE_BYTES)), kind)


def _overwrite(path: Path, offset: int, rest: bytes, flush: bool) -> None:
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(rest)
        file.truncate()
        if flush:
            os.fsync(file.fileno())
