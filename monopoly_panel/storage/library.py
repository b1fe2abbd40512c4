"""One person's stored data: games, boards, lessons, choices, drafts and progress."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress

from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.boards import MAX_BOARD_BYTES
from monopoly_panel.formats.lessons import MAX_STEPS
from monopoly_panel.lessons.courses import PUZZLE_IDS
from monopoly_panel.messages import Message
from monopoly_panel.storage.database import Database, DatabaseAwayError
from monopoly_panel.storage.games import Games, SaveSummary
from monopoly_panel.storage.items import KINDS, Document, Items, StaleError
from monopoly_panel.storage.notes import Note
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.storage.quota import payer_at

LOCAL_USER = "local"
DONE = 1000  # further than any lesson's last step


class Library:
    """`key` is a visitor's, or LOCAL_USER. What is saved counts against the quota of `address`."""

    def __init__(self, key: str, address: str = "", database: Database | None = None) -> None:
        self.database = database or shared_database(is_server=key != LOCAL_USER)
        games, *others = ((self.database, key, kind, payer_at(address)) for kind in KINDS)
        self.games = Games(*games)
        self.boards, self.lessons, self.notes, self.offers = (Items(*other) for other in others)

    def last_opened(self, kind: str) -> str:
        """The id of the "game" or the "board" that was last on a screen."""
        return str(Note(self.notes, "last").data.get(kind, ""))

    def note_opened(self, kind: str, item_id: str) -> None:
        Note(self.notes, "last").update(lambda last: last | {kind: item_id})

    def game_to_continue(self, names: list[str] | None = None) -> SaveSummary | None:
        """The unfinished game that was last on a screen. With `names`, one that they played."""
        unfinished = []
        with suppress(DatabaseAwayError):
            unfinished = [
                save
                for save in self.games.summaries()
                if save.can_go_on and (names is None or (save.names == names and save.has_moves))
            ]
        last = self.last_opened("game") if unfinished else ""
        return max(unfinished, key=lambda save: save.id == last, default=None)

    def progress(self) -> dict[int, int]:
        """For each lesson that was begun, the furthest step, or DONE."""
        return {int(lesson): step for lesson, step in Note(self.notes, "progress").data.items()}

    def note_progress(self, lesson: int, step: int) -> Message | None:
        """Record a lesson's furthest step. It never decreases. Gives any problem in saving it."""
        if not step:
            return None
        return Note(self.notes, "progress").update(
            lambda kept: kept | {str(lesson): max(step, kept.get(str(lesson), 0))}
        )

    def solved(self) -> dict[int, set[int]]:
        """For each lesson that was begun, the steps that were done and not skipped."""
        return {
            lesson: {at for at, step_id in enumerate(PUZZLE_IDS[lesson]) if step_id in ids}
            if lesson in PUZZLE_IDS
            else ids
            for lesson, ids in self.solved_ids().items()
        }

    def solved_ids(self) -> dict[int, set[int]]:
        kept = Note(self.notes, "solved").data
        # Earlier versions kept only the furthest step, so all before it count.
        found = {
            lesson: set(range(min(step, MAX_STEPS))) for lesson, step in self.progress().items()
        }
        return found | {int(lesson): set(steps) for lesson, steps in kept.items()}

    def note_step(self, lesson: int, step: int, is_solved: bool) -> Message | None:
        """Record that a step was reached, and whether it was solved."""
        step_id = PUZZLE_IDS[lesson][step] if lesson in PUZZLE_IDS else step
        steps = self.solved_ids().get(lesson, set()) | ({step_id} if is_solved else set())
        problem = Note(self.notes, "solved").update(
            lambda kept: kept | {str(lesson): sorted({*steps, *kept.get(str(lesson), ())})}
        )
        return self.note_progress(lesson, step) or problem

    def take_in(self, stored: Mapping[str, object]) -> None:
        """Import the data that version 1.0 stored in the browser, leaving it there too."""
        for lesson in range(1, 10):
            step = str(stored.get(f"lesson {lesson}"))[:4]
            self.note_progress(lesson, DONE if step == "done" else int(step.isdecimal() and step))
        if isinstance(draft := stored.get("board draft"), str) and len(draft) < MAX_BOARD_BYTES:
            with suppress(RefusalError):  # it is tried again at the next visit
                self._take_in_draft(draft)

    def _take_in_draft(self, text: str) -> None:
        board_id = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
        if board_id in self.notes.read("drafts").data:
            return
        try:
            draft = json.loads(text)
            data = {"typed": dict(draft["typed"]), "board": dict(draft["board"])}
            label = {"name": str(draft["board"]["name"])[:400]}
        except (ValueError, TypeError, LookupError, RecursionError):
            return
        with suppress(StaleError):
            self.boards.write(Document(board_id), data, label)
        Note(self.notes, "drafts").update(lambda others: others | {board_id: True})
