"""Small documents, each with an id and a revision.

A file has two lines of JSON: a heading, which is all that a list reads, and the data.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field
from monopoly_panel.formats import files
from monopoly_panel.messages import Message
from monopoly_panel.storage.folder import Folder, StaleError

DOCUMENT_VERSION = 1
DAMAGED = Message("This file is damaged. It has been kept as it is.")
Json = dict[str, Any]


@dataclass(frozen=True)
class Document:
    id: str
    revision: int = 0  # 0 until it is first written
    label: Json = field(default_factory=dict)
    data: Json = field(default_factory=dict)
    saved: float = 0


class DocumentFolder(Folder):
    suffix = ".jsonl"

    def read(self, document_id: str, with_data: bool = True, deleted: bool = False) -> Document:
        """Read a document, or an empty one if there is none. Raises DataError if it is damaged."""
        path = self.path(document_id, deleted)
        try:
            with path.open("rb") as file:
                heading = json.loads(file.readline())
                Field(heading).check_version(DOCUMENT_VERSION)
                size, saved = (status := path.stat()).st_size - file.tell(), status.st_mtime
                data = dict(json.loads(file.read())) if with_data or size != heading["size"] else {}
            return Document(
                document_id, int(heading["revision"]), dict(heading["label"]), data, saved
            )
        except (FileNotFoundError, NotADirectoryError):
            return Document(document_id)
        except DataError as error:
            raise DataError(error.reason, source=path.name) from None
        except (OSError, ValueError, TypeError, LookupError):
            raise DataError(DAMAGED, source=path.name) from None

    def write(self, over: Document, data: Json, label: Json | None = None) -> Document:
        """Write a new revision. Raises StaleError if `over` is not the newest, and OSError."""
        written = Document(over.id, over.revision + 1, label or {}, data)
        body = files.compact_json(data) + b"\n"
        heading = {
            "version": DOCUMENT_VERSION,
            "revision": written.revision,
            "size": len(body),
            "label": written.label,
        }
        with self.locked():
            if self.read(over.id, with_data=False).revision not in (0, over.revision):
                raise StaleError
            files.write_atomically(self.path(over.id), files.compact_json(heading) + b"\n" + body)
        return written
