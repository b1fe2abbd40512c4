"""The board that an editor has open: saved at each step, and never over another tab's work."""

from dataclasses import replace

import param
from param.parameters import NoNone

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import BoardError, DataError, RefusalError
from monopoly_panel.formats import board_reader
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Model
from monopoly_panel.storage import drafts
from monopoly_panel.storage.changes import merged
from monopoly_panel.storage.documents import Document, DocumentFolder, Json
from monopoly_panel.storage.drafts import MAX_BOARDS, Draft
from monopoly_panel.storage.folder import StaleError, new_id, unsaved

FOLLOWED = Message("This board was changed in another tab. This one now has those changes.")
COPIED = Message(
    "This board was changed in another tab too. Both are kept, and this is now a copy."
)
FULL = Message("You have {count} boards, which is the most. Delete one first.", count=MAX_BOARDS)
GONE = Message("That board has been deleted.")


class SavedBoard(Model):
    """`data` is what was typed, right or wrong. `board` is the last that could be played."""

    data = param.Dict({}, constant=True, doc="The board as plain data, with any mistakes.")
    board = param.ClassSelector(
        class_=Board,
        allow_None=NoNone,
        constant=True,
        doc="The last version of it that could be played.",
    )
    problem = param.ClassSelector(
        class_=BoardError, constant=True, doc="The first mistake, if any."
    )
    board_id = param.String(constant=True, doc="Empty until it has been saved.")
    revision = param.Integer(
        constant=True, doc="Counts the changes that were not typed in a field."
    )
    can_undo = param.Boolean(constant=True, doc="Whether there is a change to take back.")
    can_redo = param.Boolean(constant=True, doc="Whether there is one to make again.")
    news = param.Tuple(None, length=2, constant=True, doc="A count, and the last Message to tell.")

    _draft: Draft

    def __init__(self, board: Board, folder: DocumentFolder | None = None) -> None:
        """With no folder, it lasts as long as the tab."""
        super().__init__()
        self._folder = folder
        self._typed_at: object = None
        self.start_afresh(board)

    @property
    def is_own(self) -> bool:
        return self._draft.is_own

    def start_afresh(self, board: Board) -> None:
        """Nothing is written until it is edited."""
        board = replace(board, id="custom")
        self._document, self._is_saved = Document(new_id()), True
        with param.batch():
            self.publish(board=board)
            self._show(Draft(_typed(board), is_own=False), checked=True)

    def open(self, board_id: str) -> None:
        """Raises RefusalError."""
        if self._folder is None or not (document := self._folder.read(board_id)).revision:
            raise RefusalError(GONE)
        self._load(document)

    def sync(self) -> bool:
        """Take in what another tab has done. Whether there was anything."""
        if not self._is_saved:
            self._save(self._draft)
        elif self._folder:
            try:
                if self._folder.read(self._document.id, with_data=False).revision in (
                    0,
                    self._document.revision,
                ):
                    return False
                self.open(self._document.id)
            except RefusalError:
                return False  # the next edit is saved as a copy
            self._tell(FOLLOWED)
            return True
        return False

    def edit(self, data: Json, typed_at: object = None) -> None:
        """A run of typing in one field is one step to undo."""
        if data != self.data:
            is_same_step = typed_at is not None and typed_at == self._typed_at
            self._save(self._draft.edited(data, is_same_step), typed_at)

    def start_from(self, board: Board, is_own: bool = False) -> None:
        """The board that was open stays in the list, and Undo goes back to it."""
        if len(drafts.own_boards(self._folder)) >= MAX_BOARDS:
            raise RefusalError(FULL)
        self.sync()
        if self._folder and self.is_own and self._is_saved:
            draft, self._document = Draft(_typed(board), [self._document.id]), Document(new_id())
            self._save(replace(draft, is_own=is_own))
            drafts.tidy(self._folder)
        else:
            self._save(replace(self._draft.edited(_typed(board)), is_own=is_own or self.is_own))

    def undo(self) -> None:
        """In a tab that is behind it only catches up, as the last step is not what it shows."""
        if self.sync() or not self._draft.past:
            return
        if isinstance(step := self._draft.past[-1], str):
            left = self._document.id
            self.open(step)
            if self._draft.future[-1:] != [left]:
                self._save(replace(self._draft, future=[*self._draft.future, left]))
        else:
            self._save(self._draft.undone())

    def redo(self) -> None:
        if self.sync() or not self._draft.future:
            return
        if isinstance(step := self._draft.future[-1], str):
            self._save(replace(self._draft, future=self._draft.future[:-1]))
            self.open(step)
        else:
            self._save(self._draft.reversed().undone().reversed())

    def _load(self, document: Document) -> None:
        draft, board = drafts.draft_in(document), drafts.playable_in(document)
        self._document, self._is_saved = document, True
        with param.batch():
            self.publish(board=board)
            self._show(draft, checked="board" not in document.data)

    def _save(self, draft: Draft, typed_at: object = None) -> None:
        with param.batch():
            self._show(draft, typed_at)
            if self._folder is None:
                return
            try:
                with self._folder.locked():
                    self._write_or_merge(self._folder)
            except OSError as error:
                if self._is_saved:
                    self._tell(unsaved(error))
                self._is_saved = False
            else:
                self._is_saved = True
                self.publish(board_id=self._document.id)

    def _write_or_merge(self, folder: DocumentFolder) -> None:
        try:
            self._write(folder)
            return
        except StaleError:
            news = FOLLOWED if self._merge(folder) else COPIED
        except DataError:
            news = COPIED
        if news is COPIED:
            self._document, self._draft = (
                Document(new_id()),
                replace(self._draft, is_own=True, is_copy=True),
            )
        self._write(folder)
        self._tell(news)

    def _merge(self, folder: DocumentFolder) -> bool:
        try:
            theirs = drafts.draft_in(newest := folder.read(self._document.id))
        except DataError:
            return False
        if (both := merged(self._document.data["typed"], self.data, theirs.typed)) is None:
            return False
        self._document = newest
        self._show(theirs if both == theirs.typed else theirs.edited(both))
        return True

    def _write(self, folder: DocumentFolder) -> None:
        parts = drafts.contents(self._draft, self.board, bool(self.problem))
        self._document = folder.write(self._document, *parts)

    def _show(self, draft: Draft, typed_at: object = None, checked: bool = False) -> None:
        """`checked` says that `board` is this draft already."""
        self._draft, self._typed_at = draft, typed_at
        try:
            board = self.board if checked else board_reader.Board.from_dict(draft.typed)
            self.publish(board=board, problem=None)
        except BoardError as error:
            self.publish(problem=error)
        self.publish(
            data=draft.typed,
            board_id=self._document.id if self._document.revision else "",
            revision=self.revision + (typed_at is None),
            can_undo=bool(draft.past),
            can_redo=bool(draft.future),
        )

    def _tell(self, message: Message) -> None:
        self.publish(news=(1 + (self.news[0] if self.news else 0), message))


def _typed(board: Board) -> Json:
    return board.to_dict(stories=True) | {"id": "custom", "look": board.look}
