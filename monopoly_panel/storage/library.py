"""One person's stored data: games, boards, lessons, choices, drafts and progress."""

import hashlib
import json
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from monopoly_panel.formats.boards import MAX_BOARD_BYTES
from monopoly_panel.formats.lessons import MAX_STEPS
from monopoly_panel.storage.documents import Document, DocumentFolder
from monopoly_panel.storage.folder import LOCK, StaleError
from monopoly_panel.storage.games import Games, SaveSummary
from monopoly_panel.storage.notes import Note
from monopoly_panel.storage.places import data_folder

LOCAL_USER = "local"
KINDS = ("games", "boards", "notes", "offers", "lessons")
KEPT_DAYS = 180
DONE = 1000  # further than any lesson's last step


class Library:
    """One person's folders. `key` is the hash of a visitor's secret, or LOCAL_USER."""

    def __init__(self, key: str) -> None:
        games, *others = (data_folder() / kind / key for kind in KINDS)
        self.games = Games(games)
        self.boards, self.notes, self.offers, self.lessons = map(DocumentFolder, others)
        _sweep_once(data_folder(), int(time.time() // 86_400))

    def last_opened(self, kind: str) -> str:
        """The id of the "game" or the "board" that was last on a screen."""
        return str(Note(self.notes, "last").data.get(kind, ""))

    def note_opened(self, kind: str, item_id: str) -> None:
        with suppress(OSError):
            Note(self.notes, "last").update(lambda last: last | {kind: item_id})

    def game_to_continue(self, summaries: list[SaveSummary]) -> SaveSummary | None:
        last, unfinished = (
            self.last_opened("game"),
            [summary for summary in summaries if summary.can_go_on],
        )
        return next(
            (summary for summary in unfinished if summary.id == last), next(iter(unfinished), None)
        )

    def progress(self) -> dict[int, int]:
        """For each lesson that was begun, the furthest step, or DONE."""
        return {int(lesson): step for lesson, step in Note(self.notes, "progress").data.items()}

    def note_progress(self, lesson: int, step: int) -> None:
        """Record a lesson's furthest step. It never decreases. Raises OSError."""
        if step > self.progress().get(lesson, 0):
            Note(self.notes, "progress").update(
                lambda kept: kept | {str(lesson): max(step, kept.get(str(lesson), 0))}
            )

    def solved(self) -> dict[int, set[int]]:
        """For each lesson that was begun, the steps that were done and not skipped."""
        kept = Note(self.notes, "solved").data
        # Earlier versions kept only the furthest step, so all before it count.
        found = {
            lesson: set(range(min(step, MAX_STEPS))) for lesson, step in self.progress().items()
        }
        return found | {int(lesson): set(steps) for lesson, steps in kept.items()}

    def note_step(self, lesson: int, step: int, is_solved: bool) -> None:
        """Record that a step was reached, and whether it was solved. Raises OSError."""
        steps = self.solved().get(lesson, set()) | ({step} if is_solved else set())
        Note(self.notes, "solved").update(
            lambda kept: kept | {str(lesson): sorted({*steps, *kept.get(str(lesson), ())})}
        )
        self.note_progress(lesson, step)

    def take_in(self, stored: Mapping[str, object]) -> None:
        """Import the data that version 1.0 stored in the browser, leaving it there too."""
        with suppress(OSError):
            for lesson in range(1, 10):
                step = str(stored.get(f"lesson {lesson}"))[:4]
                self.note_progress(
                    lesson, DONE if step == "done" else int(step.isdecimal() and step)
                )
            if isinstance(draft := stored.get("board draft"), str) and len(draft) < MAX_BOARD_BYTES:
                self._take_in_draft(draft)

    def _take_in_draft(self, text: str) -> None:
        board_id = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
        taken = Note(self.notes, "drafts")
        if board_id not in taken.data:
            with suppress(ValueError, TypeError, LookupError, RecursionError, StaleError):
                draft = json.loads(text)
                data = {"typed": dict(draft["typed"]), "board": dict(draft["board"])}
                self.boards.write(
                    Document(board_id), data, {"name": str(draft["board"]["name"])[:400]}
                )
            taken.update(lambda others: others | {board_id: True})


@cache
def _sweep_once(folder: Path, day: int) -> None:
    threading.Thread(target=sweep, args=(folder,), daemon=True).start()


def sweep(folder: Path) -> None:
    """Delete visitors' games and offers that are over KEPT_DAYS old. Everything else stays."""
    for path in (*folder.glob("games/*/*"), *folder.glob("offers/*/*")):
        with suppress(OSError):
            is_old = time.time() - path.stat().st_mtime > KEPT_DAYS * 86_400
            if is_old and path.parent.name != LOCAL_USER and path.name != LOCK:
                path.unlink()
