"""The board that an editor has open: saved at each step, and never over another tab's work."""

from dataclasses import replace

import param

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import BoardError, DataError, RefusalError
from monopoly_panel.formats import board_reader
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, batch, shown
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


class KeptBoard(Model):
    """`data` is what was typed, right or wrong. `board` is the last that could be played."""

    data: Json = shown("The board as plain data, with any mistakes.")
    board: Board = shown("The last version of it that could be played.")
    problem: BoardError | None = shown("The first mistake, or None.")
    board_id = param.String(constant=True, doc="Empty until it has been saved.")
    revision = param.Integer(
        constant=True, doc="Counts the changes that were not typed in a field."
    )
    can_undo = param.Boolean(constant=True, doc="Whether there is a change to take back.")
    can_redo = param.Boolean(constant=True, doc="Whether there is one to make again.")
    news: tuple[int, Message] | None = shown("What the person was last to be told, with a count.")

    _draft: Draft

    def __init__(self, board: Board, shelf: DocumentFolder | None = None) -> None:
        """With no shelf, it lasts as long as the tab."""
        super().__init__()
        self._shelf = shelf
        self._typed_at: object = None
        self.start_afresh(board)

    @property
    def is_own(self) -> bool:
        return self._draft.is_own

    def start_afresh(self, board: Board) -> None:
        """Nothing is written until it is edited."""
        board = replace(board, id="custom")
        self._thing, self._is_saved = Document(new_id()), True
        with batch():
            self.publish(board=board)
            self._show(Draft(_typed(board), is_own=False), checked=True)

    def open(self, board_id: str) -> None:
        """Raises RefusalError."""
        if self._shelf is None or not (thing := self._shelf.read(board_id)).revision:
            raise RefusalError(GONE)
        self._take_up(thing)

    def follow(self) -> bool:
        """Take up what another tab has done. Whether there was anything."""
        if not self._is_saved:
            self._save(self._draft)
        elif self._shelf:
            try:
                if self._shelf.read(self._thing.id, with_data=False).revision in (
                    0,
                    self._thing.revision,
                ):
                    return False
                self.open(self._thing.id)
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
        if len(drafts.own_boards(self._shelf)) >= MAX_BOARDS:
            raise RefusalError(FULL)
        self.follow()
        if self._shelf and self.is_own and self._is_saved:
            draft, self._thing = Draft(_typed(board), [self._thing.id]), Document(new_id())
            self._save(replace(draft, is_own=is_own))
            drafts.tidy(self._shelf)
        else:
            self._save(replace(self._draft.edited(_typed(board)), is_own=is_own or self.is_own))

    def undo(self) -> None:
        """In a tab that is behind it only catches up, as the last step is not what it shows."""
        if self.follow() or not self._draft.past:
            return
        if isinstance(step := self._draft.past[-1], str):
            left = self._thing.id
            self.open(step)
            if self._draft.future[-1:] != [left]:
                self._save(replace(self._draft, future=[*self._draft.future, left]))
        else:
            self._save(self._draft.undone())

    def redo(self) -> None:
        if self.follow() or not self._draft.future:
            return
        if isinstance(step := self._draft.future[-1], str):
            self._save(replace(self._draft, future=self._draft.future[:-1]))
            self.open(step)
        else:
            self._save(self._draft.reversed().undone().reversed())

    def _take_up(self, thing: Document) -> None:
        draft, board = drafts.draft_in(thing), drafts.playable_in(thing)
        self._thing, self._is_saved = thing, True
        with batch():
            self.publish(board=board)
            self._show(draft, checked="board" not in thing.data)

    def _save(self, draft: Draft, typed_at: object = None) -> None:
        with batch():
            self._show(draft, typed_at)
            if self._shelf is None:
                return
            try:
                with self._shelf.locked():
                    self._write_or_merge(self._shelf)
            except OSError as error:
                if self._is_saved:
                    self._tell(unsaved(error))
                self._is_saved = False
            else:
                self._is_saved = True
                self.publish(board_id=self._thing.id)

    def _write_or_merge(self, shelf: DocumentFolder) -> None:
        try:
            self._write(shelf)
            return
        except StaleError:
            news = FOLLOWED if self._merge(shelf) else COPIED
        except DataError:
            news = COPIED
        if news is COPIED:
            self._thing, self._draft = (
                Document(new_id()),
                replace(self._draft, is_own=True, is_copy=True),
            )
        self._write(shelf)
        self._tell(news)

    def _merge(self, shelf: DocumentFolder) -> bool:
        try:
            theirs = drafts.draft_in(newest := shelf.read(self._thing.id))
        except DataError:
            return False
        if (both := merged(self._thing.data["typed"], self.data, theirs.typed)) is None:
            return False
        self._thing = newest
        self._show(theirs if both == theirs.typed else theirs.edited(both))
        return True

    def _write(self, shelf: DocumentFolder) -> None:
        parts = drafts.contents(self._draft, self.board, bool(self.problem))
        self._thing = shelf.write(self._thing, *parts)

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
            board_id=self._thing.id if self._thing.revision else "",
            revision=self.revision + (typed_at is None),
            can_undo=bool(draft.past),
            can_redo=bool(draft.future),
        )
        self._follow_setting("data")

    def _tell(self, message: Message) -> None:
        self.publish(news=(1 + (self.news[0] if self.news else 0), message))


def _typed(board: Board) -> Json:
    return board.to_dict(stories=True) | {"id": "custom", "look": board.look}
