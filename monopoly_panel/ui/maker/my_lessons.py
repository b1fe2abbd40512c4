"""A visitor's own lessons."""

from functools import partial

from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field
from monopoly_panel.formats.lesson_writing import lesson_toml
from monopoly_panel.formats.lessons import TITLE_LENGTH
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.documents import DAMAGED, DocumentFolder
from monopoly_panel.storage.lesson_drafts import Listed, own_lessons
from monopoly_panel.ui.components.download import File, file_name
from monopoly_panel.ui.components.things import Line
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.kept_list import KeptList
from monopoly_panel.ui.maker.ways import maker_for
from monopoly_panel.ui.visit import Visit


class MyLessons(KeptList):
    def __init__(self, visit: Visit, shelf: DocumentFolder, maker: LessonMaker) -> None:
        super().__init__(visit, shelf, visit.say("A lesson is kept here as soon as you change it."))
        self._shelf, self._maker = shelf, maker

    @follows("visit.pulse", on_init=False)
    def _look(self) -> None:
        self.refresh()

    def lines(self, most: int) -> list[Line]:
        return [*map(self._line, own_lessons(self._shelf)[:most])]

    def deleted_lines(self, most: int) -> list[Line]:
        return [*map(self._line, own_lessons(self._shelf, deleted=True)[:most])]

    def rename(self, thing_id: str, name: str) -> None:
        maker = self._maker if thing_id == self._maker.draft_id else maker_for(self.visit, thing_id)
        maker.type_in(("title",), Field(name).text(TITLE_LENGTH))

    def file(self, line: Line) -> File:
        try:
            return file_name(line.title, ".toml"), lesson_toml(self._shelf.read(line.key).data)
        except DataError:
            return line.key + DocumentFolder.suffix, self._shelf.path(line.key).read_bytes()

    def _line(self, lesson: Listed) -> Line:
        say = self.say
        if lesson.is_damaged:
            return Line(lesson.id, lesson.title, say(DAMAGED))
        facts = [say("Steps: {count}", count=lesson.steps)]
        facts += [say("open now")] * (lesson.id == self._maker.draft_id)
        edit = self.choice(
            say("Edit"), lesson.title, "edit", partial(self.visit.go_to, {"maker": lesson.id})
        )
        return Line(
            lesson.id, lesson.title, " · ".join(facts), lesson.saved, "", lesson.title, [edit]
        )
