"""The zip that holds a person's things: an index, and a file for each item."""

import zlib
from dataclasses import asdict, dataclass, fields
from io import BytesIO
from time import time
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from monopoly_panel.errors import DataError
from monopoly_panel.fields import MISSING, Field
from monopoly_panel.formats import files
from monopoly_panel.formats.saves import SAVE_FORMAT
from monopoly_panel.messages import Message

EXPORT_FORMAT, EXPORT_VERSION = "monopoly-panel-export", 1
INDEX = "monopoly-panel.json"
MAX_ITEMS, MAX_UNPACKED_BYTES = 1200, 100 * files.MEGABYTE
MAX_ITEM_BYTES = files.MAX_UPLOAD_BYTES  # as if it were uploaded alone
# The rest of an upload is for the index, and for a program that zips it again less tightly.
MAX_PACKED_BYTES = files.MAX_UPLOAD_BYTES * 4 // 5
BROKEN = Message("It is damaged.")
_NOT_AN_EXPORT = Message(
    "This is not a zip from Export everything. A board is uploaded in the Board editor, and a"
    " lesson under Make a lesson."
)
_ONE_GAME = Message("This is one saved game. Open it with Upload a saved game.")
_CUT_OFF = Message("This zip is damaged, or was cut off. Export or copy it again.")
_TOO_MUCH = Message("This zip holds more than an export can.")
# RuntimeError is for a password, or a feature that zipfile lacks.
_ZIP_ERRORS = BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError


@dataclass(frozen=True)
class Entry:
    """A row of the index. It has only what cannot be worked out from the item."""

    kind: str
    id: str
    name: str = ""
    saved: float = 0
    is_copy: bool = False
    coach: bool = False

    @property
    def path(self) -> str:
        return f"{self.kind}/{self.id}.json"


def read_entry(row: Field) -> Entry:
    keys = row.record([field.name for field in fields(Entry)])
    saved, now = keys["saved"].value, time()
    return Entry(
        keys["kind"].text(20),
        keys["id"].text(64),
        keys["name"].otherwise("").text(400, may_be_empty=True),
        saved if isinstance(saved, int | float) and 0 < saved < now else now,
        keys["is_copy"].otherwise(False).flag(),
        keys["coach"].otherwise(False).flag(),
    )


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK")


class ExportWriter:
    """It never makes a file that `ExportReader` would refuse."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._buffer, self._packed, self._unpacked = BytesIO(), 0, 0
        self._zip = ZipFile(self._buffer, "w", ZIP_DEFLATED)

    def add(self, entry: Entry, content: bytes) -> bool:
        """False if it must wait for another file. Raises DataError if no file could hold it."""
        files.check_size(len(content), MAX_ITEM_BYTES)
        packed = self._packed + len(zlib.compress(content))
        unpacked = self._unpacked + len(content)
        is_full = len(self.entries) >= MAX_ITEMS or unpacked > MAX_UNPACKED_BYTES - MAX_ITEM_BYTES
        if self.entries and (is_full or packed > MAX_PACKED_BYTES):
            return False
        self._zip.writestr(entry.path, content)
        self.entries.append(entry)
        self._packed, self._unpacked = packed, unpacked
        return True

    def finish(self) -> bytes:
        rows = [*map(asdict, self.entries)]
        index = {"format": EXPORT_FORMAT, "version": EXPORT_VERSION, "items": rows}
        self._zip.writestr(INDEX, files.compact_json(index))
        self._zip.close()
        return self._buffer.getvalue()


class ExportReader:
    """Unpacks one item at a time, in memory. Raises DataError."""

    def __init__(self, content: bytes) -> None:
        files.check_size(len(content), files.MAX_UPLOAD_BYTES)
        if not is_zip(content):
            raise DataError(_ONE_GAME if SAVE_FORMAT.encode() in content else _NOT_AN_EXPORT)
        # Counted before zipfile lists them, which it does in one go. macOS adds a twin to each.
        if content.count(b"PK\1\2") > 3 * MAX_ITEMS:
            raise DataError(_TOO_MUCH)
        try:
            self._zip = ZipFile(BytesIO(content))
        except _ZIP_ERRORS:
            raise DataError(_CUT_OFF) from None
        if sum(member.file_size for member in self._zip.infolist()) > MAX_UNPACKED_BYTES:
            raise DataError(_TOO_MUCH)
        # One that was zipped again has a folder at the top, and perhaps Windows's backslashes.
        members = {member.filename.replace("\\", "/"): member for member in self._zip.infolist()}
        indexes = [path for path in members if path.rpartition("/")[2] == INDEX]
        if not indexes:
            raise DataError(_NOT_AN_EXPORT)
        self._members, self._top = members, min(indexes, key=len).removesuffix(INDEX)
        self.rows = self._read_index()

    def take(self, path: str) -> bytes:
        """Each file is given once, so an index that repeats a row cannot multiply the work."""
        if (member := self._members.pop(self._top + path, None)) is None:
            raise DataError(MISSING)
        files.check_size(member.file_size, MAX_ITEM_BYTES)
        # With other methods, or with no size to read, zipfile unpacks more than was declared.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise DataError(Message("It is packed in an unusual way. Use the zip as exported."))
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _ZIP_ERRORS:
            raise DataError(BROKEN) from None

    def _read_index(self) -> list[Field]:
        try:
            index = json_in(self.take(INDEX))
        except DataError as error:
            raise DataError(error.reason, source=INDEX) from None
        if not isinstance(index, dict) or index.get("format") != EXPORT_FORMAT:
            raise DataError(_NOT_AN_EXPORT)
        Field(index).check_version(EXPORT_VERSION)
        return Field(index.get("items"), "items").items(0, MAX_ITEMS)


def json_in(content: bytes) -> object:
    return files.parse_json(files.decode(content, MAX_ITEM_BYTES))
