"""A visitor's own boards."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field
from monopoly_panel.formats.board_reader import NAME_LENGTH
from monopoly_panel.formats.boards import board_toml, load_board
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.storage.documents import DAMAGED, DocumentFolder
from monopoly_panel.storage.drafts import Listed, own_boards, playable_in
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.download import File, file_name
from monopoly_panel.ui.components.things import Line
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.kept_list import KeptList, thumbnail
from monopoly_panel.ui.visit import Visit


def titles(say: Language, boards: list[Listed]) -> list[str]:
    """No two are the same. Of boards with one name, the lowest id has it plain."""
    seen, found = Counter[str](), {}
    for board in sorted(boards, key=lambda it: it.id):
        name = say.known(board.name)
        seen[name := say("{name} (copy)", name=name) if board.is_copy else name] += 1
        found[board.id] = f"{name} ({say.number(seen[name])})" if seen[name] > 1 else name
    return [found[it.id] for it in boards]


class MyBoards(KeptList):
    def __init__(
        self, visit: Visit, shelf: DocumentFolder, editor: BoardEditor, edit: Callable[[str], None]
    ) -> None:
        super().__init__(visit, shelf, visit.say("A board is kept here as soon as you change it."))
        self._shelf, self.editor, self._edit = shelf, editor, edit

    @follows("visit.pulse", "editor.board_id", on_init=False)
    def _look(self) -> None:
        self.refresh()

    def lines(self, most: int) -> list[Line]:
        return self._lines(own_boards(self._shelf))[:most]

    def deleted_lines(self, most: int) -> list[Line]:
        return self._lines(own_boards(self._shelf, deleted=True))[:most]

    def rename(self, thing_id: str, name: str) -> None:
        editor = self.editor
        if thing_id != editor.board_id:
            (editor := BoardEditor(load_board(), self._shelf)).open(thing_id)
        editor.edit(editor.data | {"name": Field(name).text(NAME_LENGTH)})

    def delete(self, thing_id: str) -> None:
        super().delete(thing_id)
        if thing_id == self.editor.board_id:
            self.editor.start_afresh(load_board())

    def file(self, line: Line) -> File:
        try:
            board = playable_in(self._shelf.read(line.key))
        except DataError:
            return line.key + DocumentFolder.suffix, self._shelf.path(line.key).read_bytes()
        return file_name(board.name, ".toml"), board_toml(board).encode()

    def _lines(self, boards: list[Listed]) -> list[Line]:
        return [*map(self._line, boards, titles(self.say, boards))]

    def _line(self, board: Listed, title: str) -> Line:
        say = self.say
        if board.is_damaged:
            return Line(board.id, title, say(DAMAGED))
        facts = [say("open now")] * (board.id == self.editor.board_id)
        facts += [say("has a mistake")] * board.has_mistake
        edit = self.choice(say("Edit"), title, "edit", partial(self._edit, board.id))
        picture = thumbnail(tuple(board.colours))
        return Line(board.id, title, " · ".join(facts), board.saved, picture, board.name, [edit])
