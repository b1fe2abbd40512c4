"""The games that are saved after every move.

Each is an ordinary save file, of which a move rewrites only the end. A summary file beside it holds
what a list shows, and a copy of that end to repair the save after an interrupted write.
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
SUMMARY_VERSION = 1
MAX_KEPT = 100
MAX_UNPLAYED = 3
GAME_NAME_LENGTH = 40
# How much a list may read of saves that have no summary yet, as those of version 1.0 have not.
QUICK_BYTES = 100_000
# After this much, the save is flushed to the disk, and the summary need not hold it any more.
_UNFLUSHED_BYTES = 2000
Revision = tuple[int, int]  # a save's size and time


@dataclass(frozen=True)
class SaveSummary:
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

    def showing(self, game: Match) -> "SaveSummary":
        return replace(
            self,
            is_damaged=False,
            names=[player.name for player in game.players],
            board=game.board.name,
            round=game.state.round,
            is_over=game.winner is not None,
            has_moves=bool(game.history),
            colours=[space.colour for space in game.board.spaces],
            owners=list(game.state.owners),
            positions=[None if player.bankrupt else player.position for player in game.players],
        )


@dataclass(frozen=True)
class SaveHandle:
    """What a writer knows of a save: which revision it is, and how much of it is on the disk."""

    id: str
    revision: Revision | None = None
    flushed: int = 0


class Games(Folder):
    suffix = ".json"

    def revision(self, game_id: str, deleted: bool = False) -> Revision | None:
        """A value that changes with every write, or None if there is no such game."""
        try:
            status = self.path(game_id, deleted).stat()
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns

    def summary(self, game_id: str) -> SaveSummary:
        """The stored summary, or a blank one if it is missing or damaged."""
        try:
            with self._summary_path(game_id).open("rb") as file:
                written = json.loads(file.readline())["card"]
            return SaveSummary(**written | {"id": game_id, "revision": tuple(written["revision"])})
        except (OSError, ValueError, TypeError, LookupError):
            return SaveSummary(game_id)

    def summaries(self, most_bytes: float = QUICK_BYTES) -> list[SaveSummary]:
        """All summaries, newest first. A save is read only if its summary is missing or stale."""
        found = []
        for game_id in self.ids():
            summary, revision = self.summary(game_id), self.revision(game_id)
            if revision and summary.revision != revision:
                summary = SaveSummary(game_id, revision, summary.name)
                if revision[0] <= most_bytes:
                    most_bytes -= revision[0]
                    summary = self._summary_from_save(summary)
            found.append(summary)
        return found

    def deleted_summaries(self, most: int) -> list[SaveSummary]:
        return [self.summary(game_id) for game_id in self.ids(deleted=True)[:most]]

    def content(self, game_id: str) -> bytes:
        """The file as it is, for a download. Raises DataError."""
        return self._contents(game_id)[1]

    def rename(self, game_id: str, name: str) -> None:
        """Name a game. With no name it is listed by its players. Raises DataError and OSError."""
        name = Field(name).text(GAME_NAME_LENGTH, may_be_empty=True)
        self.amend(game_id, name=name, **({"is_copy": False} if name else {}))

    def amend(self, game_id: str, **facts: Any) -> None:
        """Change fields of the summary, without touching the save."""
        with self.locked():
            self._write_summary(
                replace(self.summary(game_id), **facts), *self._spare_ending(game_id)
            )

    def read(self, game_id: str, kind: type[Saved]) -> tuple[Saved, Field, SaveHandle, bytes]:
        """The game, what its table stored, a handle on it, and its bytes. Raises SaveError."""
        path = self.path(game_id)
        with reported_as(SaveError, path.name):
            handle, content, mended = self._contents(game_id)
            try:
                game, table = _parsed(content, kind)
            except DataError as error:
                try:
                    (game, table), content = _parsed(mended, kind), b""
                except DataError:
                    self._note_damage(handle, error)
                    raise error from None
        with suppress(OSError), self.locked():
            summary = replace(self.summary(game_id), revision=handle.revision or (0, 0)).showing(
                game
            )
            if self.revision(game_id) == handle.revision and summary != self.summary(game_id):
                self.amend(game_id, **asdict(summary))
        return game, table, handle, content

    def write(
        self, handle: SaveHandle, save: GrowingSave, ending: bytes, game: Match, **facts: Any
    ) -> SaveHandle:
        """Save a game, with `facts` in its summary. Raises StaleError if the handle is stale."""
        path, body = self.path(handle.id), save.body
        with self.locked():
            if (found := self.revision(handle.id)) not in (None, handle.revision):
                raise StaleError
            # Whole microseconds, which every common file system keeps.
            now = max(time.time_ns() // 1000 * 1000, found[1] + 1000 if found else 0)
            summary = replace(
                self.summary(handle.id), revision=(len(body) + len(ending), now), **facts
            )
            if flushed := min(handle.flushed, save.unchanged) if found else 0:
                self._write_summary(
                    summary.showing(game), flushed, rest := bytes(body[flushed:]) + ending
                )
                is_due = len(body) - flushed > _UNFLUSHED_BYTES
                _overwrite(path, flushed, rest, flush=is_due)
                flushed = len(body) if is_due else flushed
            else:
                self._write_summary(summary.showing(game))
                files.write_atomically(path, bytes(body) + ending)
                flushed = len(body)
            os.utime(path, ns=(now, now))
            save.unchanged = len(body)
            return SaveHandle(handle.id, self.revision(handle.id), flushed)

    def make_room(self, for_id: str) -> None:
        """Delete games over the limit: finished ones first, then the oldest, named ones last.

        Games without a move have their own limit, so that they never push out a played one.
        """
        summaries = [
            summary for summary in self.summaries(0) if summary.names and not summary.is_damaged
        ]
        summaries.sort(
            key=lambda summary: (summary.id != for_id, not summary.name, summary.is_over)
        )
        unplayed = [summary for summary in summaries if not (summary.has_moves or summary.name)]
        for summary in [summary for summary in summaries if summary not in unplayed][MAX_KEPT:]:
            self.delete(summary.id)
        for summary in unplayed[MAX_UNPLAYED:]:
            with self.locked():
                if self.revision(summary.id) == summary.revision:
                    self.path(summary.id).unlink()
                    self._forget(summary.id)
        self.empty_bin()

    def _summary_from_save(self, unread: SaveSummary) -> SaveSummary:
        try:
            game = self.read(unread.id, RememberedMatch)[0]
        except SaveError:
            return replace(self.summary(unread.id), revision=unread.revision, is_damaged=True)
        return replace(self.summary(unread.id), revision=unread.revision).showing(game)

    def _contents(self, game_id: str) -> tuple[SaveHandle, bytes, bytes]:
        """A handle, the save's bytes, and those bytes as repaired from the summary."""
        with ExitStack() as stack:
            with suppress(OSError):  # a folder that cannot be written has no other writer
                stack.enter_context(self.locked())
            content = files.read_bytes(self.path(game_id), MAX_SAVE_BYTES)
            offset, ending = self._spare_ending(game_id)
            mended = content[:offset] + ending if 0 < offset <= len(content) else b""
            return SaveHandle(game_id, self.revision(game_id)), content, mended

    def _note_damage(self, handle: SaveHandle, error: DataError) -> None:
        logger.warning(
            "The saved game %s cannot be opened: %s It is kept. Put a backup's copy in its place,"
            " or delete it from Saved games.",
            self.path(handle.id),
            error,
        )
        with suppress(OSError):
            if handle.revision:
                self.amend(handle.id, revision=handle.revision, is_damaged=True)

    def _summary_path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.card"

    def _write_summary(self, summary: SaveSummary, offset: int = 0, ending: bytes = b"") -> None:
        heading = {"version": SUMMARY_VERSION, "card": vars(summary), "offset": offset}
        files.write_atomically(
            self._summary_path(summary.id), files.compact_json(heading) + b"\n" + ending
        )

    def _spare_ending(self, game_id: str) -> tuple[int, bytes]:
        try:
            heading, _, ending = self._summary_path(game_id).read_bytes().partition(b"\n")
            return int(json.loads(heading)["offset"]), ending
        except (OSError, ValueError, TypeError, LookupError):
            return 0, b""

    def _forget(self, game_id: str) -> None:
        if not self.path(game_id).exists():
            self._summary_path(game_id).unlink(missing_ok=True)


def _parsed(content: bytes, kind: type[Saved]) -> tuple[Saved, Field]:
    return read_save(files.parse_json(files.decode(content, MAX_SAVE_BYTES)), kind)


def _overwrite(path: Path, offset: int, rest: bytes, flush: bool) -> None:
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(rest)
        file.truncate()
        if flush:
            os.fsync(file.fileno())
