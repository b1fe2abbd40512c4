"""What the lists of a visitor's games, boards and lessons share."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import param
from panel.viewable import Viewable

from monopoly_panel.drawing.palette import grid_cell
from monopoly_panel.errors import RefusalError
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.items import DELETED_DAYS, Items
from monopoly_panel.text.language import language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.item_list import RENAME, Item, ItemList
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.screen import Section
from monopoly_panel.ui.visit import Visit

PAGE_SIZE = 10
File = tuple[str, bytes]  # a name, and the content
Numbers = tuple[int | None, ...]


@lru_cache(256)
def thumbnail(colours: tuple[str, ...], owners: Numbers = (), positions: Numbers = ()) -> str:
    values = {"colours": colours, "owners": owners, "positions": positions}
    return markup.render("thumbnail", language(), cell=grid_cell, **values) if colours else ""


class SavedItems(Section):
    """Lists one kind of item, with Rename, Download, and a Delete that can be undone.

    A subclass provides `items`, `rename` and `file`.
    """

    limit = param.Integer(PAGE_SIZE, doc="The most items that are listed.")
    shows_deleted = param.Boolean(doc="Whether Recently deleted is open.")
    erasing = param.String(doc="The id of the item whose deletion for good must be confirmed.")

    def __init__(self, visit: Visit, stored: Items, if_empty: str, **params: Any) -> None:
        super().__init__(visit, **params)
        self._stored, self._just_deleted = stored, set[str]()
        self._list = ItemList(self.say, partial(self._attempt, self.rename))
        self._if_empty, self._placeholder, self._more = if_empty, html(), Choices()
        self.poll()

    def __panel__(self) -> Viewable:
        return box("tight", self._placeholder, self._list, self._more)

    def items(self, limit: int, deleted: bool = False) -> list[Item]:
        """The newest first. Each has the buttons that open it, or none if it cannot be opened."""
        raise NotImplementedError

    def rename(self, item_id: str, name: str) -> None:
        raise NotImplementedError

    def file(self, item: Item) -> File:
        raise NotImplementedError

    def download(self, item: Item) -> None:
        self.visit.download(*self.file(item))

    def delete(self, item_id: str) -> None:
        self._stored.delete(item_id)
        self._just_deleted.add(item_id)

    def poll(self) -> None:
        self.draw()

    @param.depends("limit", "shows_deleted", "erasing", watch=True)
    def draw(self) -> None:
        try:
            self._draw()
        except DatabaseAwayError as error:
            self._placeholder.object = markup.warning(self.say, error.reason)

    def _draw(self) -> None:
        say, limit, deleted_ids = self.say, self.limit, set(self._stored.ids(deleted=True))
        self._just_deleted &= deleted_ids
        found = self.items(limit + 1)
        items, has_more = [*map(self._with_tools, found[:limit])], len(found) > limit
        keys = {item.key for item in items}
        # A deleted item keeps its place, so that no other item's Delete slides under the finger.
        for index, item in enumerate(self._list.items):
            if item.key in self._just_deleted - keys:
                items.insert(index, self._as_deleted(item, say("Undo")))
        if self.shows_deleted:
            deleted = self.items(limit + 1, deleted=True)
            deleted = [item for item in deleted if item.key not in self._just_deleted]
            has_more |= len(deleted) > limit
            for item in deleted[:limit]:
                items.append(self._as_deleted(item, say("Restore")))
        self._list.items = items
        self._placeholder.object = "" if items else markup.text(self._if_empty, "muted")
        show_more = partial(self.param.update, limit=limit + PAGE_SIZE)
        show_deleted = partial(self.param.update, shows_deleted=True)
        buttons = [Choice(say("Show more"), show_more, style="quiet")] if has_more else []
        if deleted_ids - self._just_deleted and not self.shows_deleted:
            buttons.append(Choice(say("Recently deleted"), show_deleted, style="quiet"))
        self._more.choices = buttons

    def choice(self, label: str, title: str, key: str, run: Callable[[], object]) -> Choice:
        """A button of the item with that title."""
        return Choice(label, run, key=key, full_name=f"{label}: {title}")

    def _with_tools(self, item: Item) -> Item:
        def tool(label: str, icon: str, run: Callable[[], object]) -> Choice:
            choice = self.choice(label, item.title, icon, partial(self._attempt, run))
            return replace(choice, icon=icon, style="icon-only")

        rename = [tool(self.say("Rename"), RENAME, lambda: None)] if item.choices else []
        download = tool(self.say("Download"), "download", partial(self.download, item))
        delete = tool(self.say("Delete"), "delete", partial(self.delete, item.key))
        return replace(item, choices=[*item.choices, *rename, download, delete])

    def _as_deleted(self, item: Item, label: str) -> Item:
        detail = self.say("Deleted. It can be brought back for {count} days.", count=DELETED_DAYS)
        restore = partial(self._attempt, self._stored.restore, item.key)
        say, choice = self.say, partial(self.choice, title=item.title)
        ask = partial(setattr, self, "erasing")
        choices = [
            choice(label, key="restore", run=restore),
            choice(say("Delete for good"), key="ask", run=partial(ask, item.key)),
        ]
        if self.erasing == item.key:
            erase = partial(self._attempt, self._stored.erase, item.key)
            detail = say("This cannot be undone.")
            choices = [
                replace(choice(say("Yes, delete"), key="erase", run=erase), style="danger"),
                choice(say("Cancel"), key="cancel", run=partial(ask, "")),
            ]
        return replace(item, detail=detail, picture="", choices=choices)

    def _attempt(self, change: Callable[..., object], *arguments: object) -> bool:
        """Whether it was done. If not, the visitor is told why."""
        try:
            change(*arguments)
        except RefusalError as error:
            self.visit.tell(error.reason)
            return False
        self.visit.tell(None)
        self.poll()
        return True
