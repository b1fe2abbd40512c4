"""A visitor's own boards."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import param
from param.parameters import NoNone

from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field
from monopoly_panel.formats.board_reader import NAME_LENGTH
from monopoly_panel.formats.boards import board_toml, load_board
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.storage.board_drafts import Listed, own_boards, playable_in
from monopoly_panel.storage.items import DAMAGED, Items
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.item_list import Item
from monopoly_panel.ui.components.widgets import file_name
from monopoly_panel.ui.saved_items import File, SavedItems, thumbnail
from monopoly_panel.ui.visit import Visit


def titles(say: Language, boards: list[Listed]) -> list[str]:
    """A different title for each. Boards of one name are numbered in the order of their ids."""
    counts, by_id = Counter[str](), {}
    for board in sorted(boards, key=lambda board: board.id):
        name = say.known(board.name)
        counts[name := say("{name} (copy)", name=name) if board.is_copy else name] += 1
        by_id[board.id] = f"{name} ({say.number(counts[name])})" if counts[name] > 1 else name
    return [by_id[board.id] for board in boards]


class MyBoards(SavedItems):
    editor = param.ClassSelector(
        class_=BoardEditor, allow_None=NoNone, doc="It has one of them open."
    )

    def __init__(
        self, visit: Visit, boards: Items, editor: BoardEditor, edit: Callable[[str], None]
    ) -> None:
        self._boards, self._edit = boards, edit
        if_empty = visit.say("A board is kept here as soon as you change it.")
        super().__init__(visit, boards, if_empty, editor=editor)

    @param.depends("editor.document_id", watch=True)
    def _mark_open_board(self) -> None:
        self.draw()

    def items(self, limit: int, deleted: bool = False) -> list[Item]:
        boards = own_boards(self._boards, deleted)
        return [*map(self._item, boards[:limit], titles(self.say, boards))]

    def rename(self, item_id: str, name: str) -> None:
        editor = self.editor
        if item_id != editor.document_id:
            (editor := BoardEditor(load_board(), self._boards)).open(item_id)
        editor.edit(editor.data | {"name": Field(name).text(NAME_LENGTH)})

    def delete(self, item_id: str) -> None:
        super().delete(item_id)
        if item_id == self.editor.document_id:
            self.editor.start_afresh(load_board())

    def file(self, item: Item) -> File:
        try:
            board = playable_in(self._boards.read(item.key))
        except DataError:
            return f"{item.key}.json", self._boards.content(item.key)
        return file_name(board.name, ".toml"), board_toml(board).encode()

    def _item(self, board: Listed, title: str) -> Item:
        say = self.say
        if board.is_damaged:
            return Item(board.id, title, say(DAMAGED))
        facts = [say("open now")] * (board.id == self.editor.document_id)
        facts += [say("has a mistake")] * board.has_mistake
        edit = self.choice(say("Edit"), title, "edit", partial(self._edit, board.id))
        picture = thumbnail(tuple(board.colours))
        return Item(board.id, title, " · ".join(facts), board.saved, picture, board.name, [edit])
