"""A visitor's own lessons."""

from functools import partial

from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field
from monopoly_panel.formats.lessons import TITLE_LENGTH
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.items import DAMAGED, Items
from monopoly_panel.storage.lesson_drafts import Listed, own_lessons
from monopoly_panel.ui.components.item_list import Item
from monopoly_panel.ui.maker.drafts import download_draft, maker_for
from monopoly_panel.ui.saved_items import File, SavedItems
from monopoly_panel.ui.visit import Visit


class MyLessons(SavedItems):
    def __init__(self, visit: Visit, lessons: Items, maker: LessonMaker) -> None:
        self._lessons, self._maker = lessons, maker
        super().__init__(
            visit, lessons, visit.say("A lesson is kept here as soon as you change it.")
        )

    def items(self, limit: int, deleted: bool = False) -> list[Item]:
        return [*map(self._item, own_lessons(self._lessons, deleted)[:limit])]

    def rename(self, item_id: str, name: str) -> None:
        self._maker_of(item_id).type_in(("title",), Field(name).text(TITLE_LENGTH))

    def file(self, item: Item) -> File:
        """A damaged lesson's."""
        return f"{item.key}.json", self._lessons.content(item.key)

    def download(self, item: Item) -> None:
        try:
            download_draft(self.visit, self._maker_of(item.key))
        except DataError:
            super().download(item)

    def _maker_of(self, item_id: str) -> LessonMaker:
        return self._maker if item_id == self._maker.draft_id else maker_for(self.visit, item_id)

    def _item(self, lesson: Listed) -> Item:
        say, title = self.say, lesson.title
        if lesson.is_damaged:
            return Item(lesson.id, title, say(DAMAGED))
        title = say("{name} (copy)", name=title) if lesson.is_copy else title
        facts = [say("Steps: {count}", count=lesson.steps)]
        facts += [say("open now")] * (lesson.id == self._maker.draft_id)
        go = partial(self.visit.go_to_address, {"maker": lesson.id})
        edit = self.choice(say("Edit"), title, "edit", go)
        return Item(lesson.id, title, " · ".join(facts), lesson.saved, "", lesson.title, [edit])
