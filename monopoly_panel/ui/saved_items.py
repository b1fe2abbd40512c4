"""What My games and My boards share: rename, download, and delete with an undo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import param

from monopoly_panel.drawing.palette import grid_cell
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.model import Model
from monopoly_panel.storage.folder import DELETED_DAYS, Folder, unsaved
from monopoly_panel.text.language import language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.download import Download, File
from monopoly_panel.ui.components.things import RENAME, Line, Things
from monopoly_panel.ui.components.widgets import box, html, set_html
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.visit import Visit

PAGE = 10
Places = tuple[int | None, ...]


@lru_cache(256)
def thumbnail(colours: tuple[str, ...], owners: Places = (), positions: Places = ()) -> str:
    facts = {"colours": colours, "owners": owners, "positions": positions}
    return markup.render("thumbnail", language(), cell=grid_cell, **facts) if colours else ""


class KeptList(Follower, Model):
    """A subclass says what its lines are, and how one is renamed and made into a file."""

    most = param.Integer(PAGE, constant=True, doc="How many lines are shown.")
    shows_deleted = param.Boolean(constant=True, doc="Whether Recently deleted is open.")

    def __init__(self, visit: Visit, folder: Folder, if_empty: str) -> None:
        super().__init__()
        self.visit, self.say, self._folder, self._if_empty = visit, visit.say, folder, if_empty
        self._shown: list[Line] = []
        self._just_deleted: set[str] = set()
        self._list = Things(self.say, partial(self._attempt, self.rename))
        self._more, self._empty, self._carrier = Choices(), html(), Download()
        self.layout = box("tight", self._empty, self._list, self._more, self._carrier)

    def lines(self, most: int) -> list[Line]:
        """The newest first. Each has the buttons that open it, and none if it cannot be opened."""
        raise NotImplementedError

    def deleted_lines(self, most: int) -> list[Line]:
        raise NotImplementedError

    def rename(self, thing_id: str, name: str) -> None:
        raise NotImplementedError

    def file(self, line: Line) -> File:
        raise NotImplementedError

    def delete(self, thing_id: str) -> None:
        self._folder.delete(thing_id)
        self._just_deleted.add(thing_id)

    def restore(self, thing_id: str) -> None:
        self._folder.restore(thing_id)

    def refresh(self) -> None:
        """Read the folder again."""
        self.draw()

    @follows("most", "shows_deleted")
    def draw(self) -> None:
        say, in_bin = self.say, set(self._folder.ids(deleted=True))
        self._just_deleted &= in_bin
        lines = [*map(self._with_tools, self.lines(self.most + 1))]
        has_more, lines = len(lines) > self.most, lines[: self.most]
        # A deleted one keeps its place, so that no other line's Delete slides under the finger.
        for at, line in enumerate(self._shown):
            if line.key in self._just_deleted and line.key not in [it.key for it in lines]:
                lines.insert(at, self._in_bin(line, say("Undo")))
        if self.shows_deleted:
            older = [
                it for it in self.deleted_lines(self.most + 1) if it.key not in self._just_deleted
            ]
            has_more |= len(older) > self.most
            keys = {it.key for it in lines}
            for line in older[: self.most]:
                deleted = self._in_bin(line, say("Restore"))
                lines.append(
                    replace(deleted, key=f"{line.key} deleted") if line.key in keys else deleted
                )
        self._shown = lines
        self._list.offer(lines)
        set_html(self._empty, "" if lines else markup.text(self._if_empty, "muted"))
        more = Choice(say("Show more"), partial(self.publish, most=self.most + PAGE), style="quiet")
        bin_ = Choice(
            say("Recently deleted"), partial(self.publish, shows_deleted=True), style="quiet"
        )
        has_bin = bool(in_bin - self._just_deleted) and not self.shows_deleted
        self._more.offer([more] * has_more + [bin_] * has_bin)

    def choice(self, label: str, title: str, key: str, run: Callable[[], object]) -> Choice:
        return Choice(label, run, key=key, full_name=f"{label}: {title}")

    def _with_tools(self, line: Line) -> Line:
        say, attempt = self.say, self._attempt
        tools: Sequence[tuple[str, str, Callable[[], object]]] = [
            (say("Rename"), RENAME, lambda: None),
            (
                say("Download"),
                "download",
                partial(attempt, self._carrier.send, partial(self.file, line)),
            ),
            (say("Delete"), "delete", partial(attempt, self.delete, line.key)),
        ]
        choices = [
            replace(self.choice(label, line.title, key, run), icon=key, style="icon-only")
            for label, key, run in tools[not line.choices :]
        ]
        return replace(line, choices=[*line.choices, *choices])

    def _in_bin(self, line: Line, label: str) -> Line:
        detail = self.say("Deleted. It can be brought back for {count} days.", count=DELETED_DAYS)
        back = self.choice(
            label, line.title, "restore", partial(self._attempt, self.restore, line.key)
        )
        return replace(line, detail=detail, picture="", choices=[back])

    def _attempt(self, change: Callable[..., object], *arguments: object) -> None:
        try:
            change(*arguments)
        except RefusalError as error:
            self.visit.tell(error.reason)
        except OSError as error:
            self.visit.tell(unsaved(error))
        self.refresh()
