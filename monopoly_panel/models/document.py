"""What the board editor and the lesson maker share: a document that is saved, with Undo."""

from dataclasses import replace
from typing import Generic, TypeVar

import param

from monopoly_panel.models.base import Model
from monopoly_panel.storage.drafts import Draft
from monopoly_panel.storage.editing import EditedDocument
from monopoly_panel.storage.items import Json

AnyDocument = TypeVar("AnyDocument", bound=EditedDocument)


class DocumentModel(Model, Generic[AnyDocument]):
    data = param.Dict({}, constant=True, doc="What was typed, as plain data, with any mistakes.")
    document_id = param.String(constant=True, doc="Empty until it has been saved.")
    revision = param.Integer(constant=True, doc="Counts the changes that were not typed.")
    can_undo = param.Boolean(constant=True, doc="Whether there is a change to take back.")
    can_redo = param.Boolean(constant=True, doc="Whether there is one to make again.")
    news = param.Tuple(None, length=2, constant=True, doc="A count, and the last Message to tell.")

    document: AnyDocument
    _typed_at: object = None

    def open(self, document_id: str) -> None:
        """Raises RefusalError."""
        self.document = self.document.open(self.document.items, document_id)
        self._show()

    def sync(self) -> bool:
        """Take in what another tab has done. Whether there was anything."""
        was_behind = self.document.catch_up()
        if self.document.news:
            self._show(self._typed_at if self.document.draft.typed is self.data else None)
        return was_behind

    def edit(self, data: Json, typed_at: object = None) -> None:
        """A run of typing in one field is one step to undo."""
        if data != self.data:
            is_same_step = typed_at is not None and typed_at == self._typed_at
            self._change(self.document.draft.edited(data, is_same_step), typed_at)

    def undo(self) -> None:
        """In a tab that is behind it only catches up, as the last step is not what it shows."""
        if self.sync() or not (draft := self.document.draft).past:
            return
        if isinstance(step := draft.past[-1], str):
            left = self.document.stored.id
            self.open(step)
            if (draft := self.document.draft).future[-1:] != [left]:
                self._change(replace(draft, future=[*draft.future, left]))
        else:
            self._change(draft.undone())

    def redo(self) -> None:
        if self.sync() or not (draft := self.document.draft).future:
            return
        if isinstance(step := draft.future[-1], str):
            self._change(replace(draft, future=draft.future[:-1]))
            self.open(step)
        else:
            self._change(draft.reversed().undone().reversed())

    def _change(self, draft: Draft, typed_at: object = None) -> None:
        self.document.change(draft)
        self._show(typed_at if self.document.draft.typed is draft.typed else None)

    def _show(self, typed_at: object = None) -> None:
        document, draft, self._typed_at = self.document, self.document.draft, typed_at
        with param.batch():
            self.publish(
                data=draft.typed,
                document_id=document.stored.id if document.stored.revision else "",
                revision=self.revision + (typed_at is None),
                can_undo=bool(draft.past),
                can_redo=bool(draft.future),
            )
            if document.news:
                self.publish(news=(1 + (self.news[0] if self.news else 0), document.news[-1]))
                document.news.clear()
            self._follow_data(is_typed=typed_at is not None)

    def _follow_data(self, is_typed: bool) -> None:
        """Publish whatever is worked out from `data`."""
