"""One tab's copy of a board or a lesson: saved at each step, and never over another tab's work."""

from contextlib import suppress
from dataclasses import replace
from typing import Self

from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.storage.changes import merged
from monopoly_panel.storage.drafts import Draft
from monopoly_panel.storage.items import Document, Items, Json, StaleError, new_id
from monopoly_panel.storage.retry import save_or_retry

FOLLOWED = Message("This was changed in another tab. This one now has those changes.")
COPIED = Message("This was changed in another tab too. Both are kept, and this is now a copy.")
GONE = Message("That has been deleted.")


class EditedDocument:
    """Without `items` to store it in, it lasts as long as the tab."""

    def __init__(self, items: Items | None, draft: Draft, document_id: str = "") -> None:
        """Nothing is written until it is changed."""
        self.items, self.draft, self.stored = items, draft, Document(document_id or new_id())
        self.is_saved = True
        self.news: list[Message | None] = []  # what to tell the person; None takes the last back
        self._problem: Message | None = None

    @classmethod
    def open(cls, items: Items | None, document_id: str) -> Self:
        """Raises RefusalError."""
        if items is None or not (stored := items.read(document_id)).revision:
            raise RefusalError(GONE)
        (document := cls(items, Draft({})))._take(stored)
        return document

    def contents(self) -> tuple[Json, Json]:
        """The data and the label to store."""
        raise NotImplementedError

    def draft_in(self, stored: Document) -> Draft:
        """Raises DataError."""
        return Draft.stored_in(stored)

    def change(self, draft: Draft) -> None:
        self.draft, self.is_saved = draft, self.items is None
        self._save()

    def catch_up(self) -> bool:
        """Take in what another tab has done, and say whether there was anything."""
        if not self.is_saved:
            self._save()
        elif self.items:
            with suppress(RefusalError):  # then the next edit is saved as a copy
                if self.items.revision(self.stored.id) not in (0, self.stored.revision):
                    self._take(self.items.read(self.stored.id))
                    self.news.append(FOLLOWED)
                    return True
        return False

    def _take(self, stored: Document) -> None:
        self.draft, self.stored = self.draft_in(stored), stored

    def _save(self) -> None:
        if (problem := save_or_retry(self._write)) and problem != self._problem:
            self._problem = problem
            self.news.append(problem)

    def _write(self) -> None:
        news = None
        while self.items and not self.is_saved:
            try:
                self.stored, self.is_saved = self.items.write(self.stored, *self.contents()), True
            except StaleError:
                # After a failure this may run with no page to show a merge, so it makes a copy.
                news = FOLLOWED if not self._problem and self._merge(self.items) else COPIED
                if news is COPIED:
                    self.stored = Document(new_id())
                    self.draft = replace(self.draft, is_own=True, is_copy=True)
        if news or self._problem:
            self._problem = None
            self.news.append(news)

    def _merge(self, items: Items) -> bool:
        try:
            theirs = self.draft_in(newest := items.read(self.stored.id))
        except DataError:
            return False
        both = merged(self.stored.data.get("typed"), self.draft.typed, theirs.typed)
        if both is None or not newest.revision:
            return False
        self.stored, self.draft = newest, theirs if both == theirs.typed else theirs.edited(both)
        return True
