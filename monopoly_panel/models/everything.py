"""Exports all of a person's things, and imports them beside what is there. Both are long work."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256

from monopoly_panel.background import giving_way
from monopoly_panel.engine.timeline import Progress, unwatched
from monopoly_panel.errors import DataError
from monopoly_panel.fields import UNSHOWABLE, Field, StoredField
from monopoly_panel.formats import files
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.exports import (
    BROKEN,
    MAX_ITEM_BYTES,
    Entry,
    ExportReader,
    ExportWriter,
    json_in,
    read_entry,
)
from monopoly_panel.formats.saves import parse_save
from monopoly_panel.formats.unfinished import unfinished_board, unfinished_lesson
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.exported_notes import MAX_NOTE_BYTES, NOTE_READERS, PROGRESS, read_note
from monopoly_panel.offline.autosave import uploaded_game
from monopoly_panel.storage.board_drafts import EditedBoard, draft_in, playable_in, typed_form
from monopoly_panel.storage.drafts import Draft
from monopoly_panel.storage.editing import EditedDocument
from monopoly_panel.storage.games import GAME_NAME_LENGTH, label_of
from monopoly_panel.storage.items import (
    BOARDS,
    DAMAGED,
    GAMES,
    ID,
    LESSONS,
    NOTES,
    Document,
    Items,
    Json,
    StaleError,
)
from monopoly_panel.storage.joining import merged_note
from monopoly_panel.storage.lesson_drafts import EditedLesson, lesson_in
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.quota import LimitError

CHOICES = "choices"
Write = Callable[[Document, Json], object]  # stores an item, with these additions to its label


@dataclass
class Report:
    # How many GAMES, BOARDS and LESSONS, and how many notes of "progress" and of CHOICES.
    counts: Counter[str] = field(default_factory=Counter)
    left_out: list[tuple[str, Message]] = field(default_factory=list)  # a name, and the reason

    def count(self, entry: Entry) -> None:
        of_note = "progress" if entry.id in PROGRESS else CHOICES
        self.counts[of_note if entry.kind == NOTES else entry.kind] += 1

    def leave_out(self, entry: Entry, reason: Message) -> None:
        self.left_out.append((entry.name or entry.path, BROKEN if reason == DAMAGED else reason))


@dataclass
class Export(Report):
    content: bytes = b""
    rest: Sequence[Entry] = ()  # what did not fit in a file that can be uploaded


def export_everything(
    library: Library, rest: Sequence[Entry] = (), progress: Progress = unwatched
) -> Export:
    """Given an earlier export's `rest`, it makes the next file. Raises DatabaseAwayError."""
    entries, export, writer = rest or _entries(library), Export(), ExportWriter()
    for at, entry in enumerate(giving_way(entries)):
        progress(at / len(entries))
        try:
            content = _file_of(library, entry)
            # Damage is told now, while the person still has the original.
            if entry.kind == GAMES:
                parse_save(content, Game, MAX_ITEM_BYTES)
            elif entry.kind != NOTES:
                _read_item(library, entry, content)
            elif content == b"{}":
                continue
            if not writer.add(entry, content):
                export.rest = entries[at:]
                break
            export.count(entry)
        except DataError as error:
            export.leave_out(entry, BROKEN if error.key else error.reason)
    export.content = writer.finish()
    return export


def _entries(library: Library) -> list[Entry]:
    """Games come last, the newest first, so it is old games that wait for a second file."""
    return [Entry(NOTES, name) for name in NOTE_READERS] + [
        Entry(
            kind,
            row.id,
            # An unfinished title may have any character.
            UNSHOWABLE.sub(" ", row.label.get("title" if kind == LESSONS else "name", "")).strip(),
            row.saved,
            row.label.get("is_copy", False),
            row.label.get("coach", False),
        )
        for kind in (LESSONS, BOARDS, GAMES)
        for row in _items(library, kind).listed()
        if row.label.get("is_own", True)
    ]


def _items(library: Library, kind: str) -> Items:
    return {GAMES: library.games, BOARDS: library.boards, LESSONS: library.lessons}[kind]


def _file_of(library: Library, entry: Entry) -> bytes:
    """Raises DataError."""
    if entry.kind == GAMES:
        return library.games.content(entry.id)
    if entry.kind == NOTES:
        note = _note(library, entry.id).data
        return files.compact_json(note and read_note(entry.id, note))
    return _draft_file(entry.kind, _items(library, entry.kind).read(entry.id))


def _draft_file(kind: str, document: Document) -> bytes:
    """What was typed, without the steps of Undo."""
    if kind == LESSONS:
        return files.compact_json(lesson_in(document))
    playable = typed_form(playable_in(document))
    return files.compact_json({"typed": draft_in(document).typed, "playable": playable})


def _note(library: Library, name: str) -> Document:
    """Raises DataError."""
    note = library.notes.read(name)
    data = read_note(name, note.data) if name in PROGRESS else note.data
    if name == "solved":
        # Early releases' progress implies solved steps, which a merged note would otherwise hide.
        with suppress(ValueError, TypeError):  # the progress is damaged
            data = {str(key): sorted(steps) for key, steps in library.solved_ids().items()} | data
    return Document(name, note.revision, data=data)


def import_everything(library: Library, content: bytes, progress: Progress = unwatched) -> Report:
    """Raises DataError if it is no export, and DatabaseAwayError. It is safe to do again."""
    reader, report, importer = ExportReader(content), Report(), _Importer(library)
    for at, row in enumerate(giving_way(reader.rows)):
        progress(at / len(reader.rows))
        entry = Entry("", "", row.key)
        try:
            entry = read_entry(row)
            if importer.add(entry, reader.take(entry.path)):
                report.count(entry)
        except (DataError, LimitError) as error:
            report.leave_out(entry, error.told)
    return report


class _Importer:
    def __init__(self, library: Library) -> None:
        self._library, self._full = library, dict[str, Message]()
        self._known = set[tuple[bytes, str]]()  # the marks of all that was there before
        for entry in giving_way(_entries(library)):
            if entry.kind != NOTES:
                with suppress(DataError):
                    self._known |= _marks(entry, _file_of(library, entry))
        self._deleted = {
            kind: set(_items(library, kind).ids(deleted=True)) for kind in (GAMES, BOARDS, LESSONS)
        }

    def add(self, entry: Entry, content: bytes) -> bool:
        """Whether anything was new. Raises RefusalError."""
        if entry.kind == NOTES:
            return self._merge(entry.id, read_note(entry.id, json_in(content)))
        if entry.kind not in self._deleted:
            raise DataError(BROKEN)
        if _marks(entry, content) & self._known:
            return False
        if entry.kind in self._full:
            raise LimitError(self._full[entry.kind])
        as_stored, write = _read_item(self._library, entry, content)
        if _marks(entry, as_stored) & self._known:
            return False
        items = _items(self._library, entry.kind)
        item_id, is_beside = self._place(items, entry.id, content)
        try:
            write(Document(item_id), {"is_copy": entry.is_copy or is_beside})
        except StaleError:  # it was put beside the other one before
            return False
        except LimitError as error:
            self._full[entry.kind] = error.reason
            raise
        items.backdate(item_id, entry.saved)
        return True

    def _place(self, items: Items, item_id: str, content: bytes) -> tuple[str, bool]:
        """Its id here, and whether another item has its own. A second import gives the same."""
        is_beside = bool(items.revision(item_id))
        is_unusable = is_beside or not re.fullmatch(ID, item_id)
        while is_unusable or item_id in self._deleted[items.kind]:
            item_id, is_unusable = sha256(item_id.encode() + content).hexdigest()[:16], False
        return item_id, is_beside

    def _merge(self, name: str, added: Json) -> bool:
        notes = self._library.notes
        while True:
            try:
                kept = _note(self._library, name)
            except DataError:  # a damaged note starts afresh, as it does everywhere
                kept = Document(name, notes.revision(name))
            if (both := merged_note(name, kept.data, added)) == kept.data:
                return False
            files.check_size(len(files.compact_json(both)), MAX_NOTE_BYTES)
            with suppress(StaleError):
                notes.write(kept, both)
                return True


def _marks(entry: Entry, content: bytes) -> set[tuple[bytes, str]]:
    """Two items are the same if they share their content, and their id or their name."""
    digest = sha256(content).digest()
    return {(digest, entry.id), (digest, entry.name)}


def _read_item(library: Library, entry: Entry, content: bytes) -> tuple[bytes, Write]:
    """The file that it would be exported as, and what stores it. Raises DataError."""
    if entry.kind == GAMES:
        offline, name = uploaded_game(content), StoredField(entry.name, "name")
        label = label_of(offline.game) | {"coach": entry.coach}
        label["name"] = name.text(GAME_NAME_LENGTH, may_be_empty=True)
        save = partial(library.games.save, save=offline.save, ending=offline.ending())
        return offline.to_bytes(), lambda over, more: save(over, label=label | more)
    read = _read_board if entry.kind == BOARDS else _read_lesson
    data, label = read(Field(json_in(content))).contents()
    write = partial(_items(library, entry.kind).write, data=data)
    as_stored = _draft_file(entry.kind, Document("", data=data))
    return as_stored, lambda over, more: write(over, label=label | more)


def _read_board(file: Field) -> EditedDocument:
    keys = file.record(("typed", "playable"))
    with suppress(DataError):
        return EditedBoard.of(None, read_board(keys["typed"]))
    board = EditedBoard.of(None, read_board(StoredField(keys["playable"].value, "playable")))
    board.draft = Draft(unfinished_board(keys["typed"], board.draft.typed))
    return board


def _read_lesson(file: Field) -> EditedDocument:
    return EditedLesson(None, Draft(unfinished_lesson(file)))
