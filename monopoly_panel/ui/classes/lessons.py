"""The lessons that are set. The teacher adds, corrects, reorders and removes them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.classes import teaching
from monopoly_panel.classes.marks import lesson_name
from monopoly_panel.classes.revising import Revision, reordered, revised, with_lessons
from monopoly_panel.classes.syllabus import SetLesson
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.boards import board_entry
from monopoly_panel.formats.lesson_writing import plain_lesson
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.drafts import Draft
from monopoly_panel.storage.items import Document, new_id
from monopoly_panel.storage.lesson_drafts import EditedLesson
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.lesson_list import LessonList, mend_button, read_draft
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Fragment, Row
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.maker.drafts import CORRECTING
from monopoly_panel.ui.screen import card


class SetLessons(TeacherSection):
    is_adding = param.Boolean(doc="Whether the list of lessons to add is open.")
    edited = param.List(item_type=int, doc="The lessons whose drafts she has changed since.")
    unconfirmed = param.ClassSelector(class_=Revision, doc="A change that would lose marks.")
    error = param.ClassSelector(class_=RefusalError, doc="Why the last change was not made.")

    def __init__(self, screen: ClassPage) -> None:
        super().__init__(screen)
        self._on_offer = LessonList(self.visit, suggests=False)
        self._drafts = self.visit.stored_library().lessons
        self._find_edited()

    def __panel__(self) -> Viewable:
        on_offer = box("", objects=self._lesson_list, visible=self.param.is_adding)
        return card(self.say("Lessons"), Choices(self._rows), on_offer, Choices(self._buttons))

    def news(self) -> Viewable:
        """What waits for her word, which stays in view wherever the page is scrolled to."""
        buttons = Choices(self._news_buttons)
        return box(
            "panel pinned", Fragment(self._news), buttons, visible=buttons.param.buttons.rx.bool()
        )

    def poll(self) -> None:
        self._on_offer.poll()
        self._find_edited()

    @param.depends("teacher.syllabus", watch=True)
    def _find_edited(self) -> None:
        with suppress(DatabaseAwayError):
            self.edited = [
                index
                for index, lesson in enumerate(self.teacher.syllabus.set_lessons)
                if lesson.draft and self._drafts.revision(lesson.draft) not in (0, lesson.revision)
            ]

    @param.depends("is_adding")
    def _lesson_list(self) -> list[LessonList]:
        return [self._on_offer] if self.is_adding else []

    @param.depends("is_adding")
    def _buttons(self) -> list[Choice]:
        say = self.say
        if not self.is_adding:
            return [Choice(say("Add lessons"), self.setter(is_adding=True))]
        add = Choice(say("Add them"), self._add, style="primary")
        return [add, Choice(say("Cancel"), self.setter(is_adding=False))]

    def _title(self, index: int) -> str:
        return lesson_name(
            self.say, self.teacher.syllabus, self.teacher.syllabus.steps_of(index)[0]
        )

    @param.depends("teacher.syllabus", "teacher.hides_names")
    def _rows(self) -> list[Choice]:
        count = len(self.teacher.syllabus.set_lessons)
        return [button for index in range(count) for button in self._row(index, count)]

    def _row(self, index: int, count: int) -> list[Choice]:
        say, syllabus, title = self.say, self.teacher.syllabus, self._title(index)
        row = Row(str(index), title, say("Steps: {count}", count=len(syllabus.steps_of(index))))
        others = [other for other in range(count) if other != index]

        def tool(label: str, icon: str, run: Callable[[], object], why_not: str = "") -> Choice:
            choice = Choice(label, run, why_not, "icon-only" * bool(icon), f"{index} {label}")
            name, stamp = f"{label}: {title}", str(syllabus.edition)
            return replace(choice, icon=icon, full_name=name, stamp=stamp, row=row)

        def arrange(order: list[int]) -> Callable[[], None]:
            return partial(self._revise, partial(reordered, syllabus, order))

        def move(label: str, icon: str, to: int, why_not: str) -> Choice:
            order = [*others[:to], index, *others[to:]]
            return tool(label, icon, arrange(order), "" if 0 <= to < count else why_not)

        is_mirrored = say("This shows its answers. Press Show names when your screen is private.")
        is_mirrored *= self.teacher.classroom.hides_names
        is_only = "" if others else say("A class needs a lesson. Add another first.")
        return [
            tool(say("Correct"), "", partial(self._correct, index), is_mirrored),
            move(say("Move up"), "up", index - 1, say("This is the first lesson.")),
            move(say("Move down"), "down", index + 1, say("This is the last lesson.")),
            tool(say("Take out of the class"), "delete", arrange(others), is_only),
        ]

    @param.depends("edited", "unconfirmed", "error", "teacher.syllabus")
    def _news(self) -> str:
        say = self.say
        if self.error:
            return markup.warning(say, self.error.told)
        if self.unconfirmed:
            count = self.unconfirmed.marks_lost(self.teacher.classroom)
            words = say(
                "This takes out steps that pupils have answered. Marks that would be deleted:"
                " {count}.",
                count=count,
            )
            return markup.text(words, "warning")
        titles = [self._title(index) for index in self._edited]
        words = say("You have changed {lesson}. The class still has the old one.", lesson=titles)
        return markup.text(words * bool(titles))

    @property
    def _edited(self) -> list[int]:
        return [index for index in self.edited if index < len(self.teacher.syllabus.set_lessons)]

    @param.depends("edited", "unconfirmed", "error")
    def _news_buttons(self) -> list[Choice]:
        say = self.say
        cancel = Choice(say("Cancel"), self.setter(unconfirmed=None, error=None))
        if self.error:
            return [*mend_button(self.visit, self.error, self.teacher.code), cancel]
        if self.unconfirmed:
            apply = partial(self._apply, self.unconfirmed)
            return [Choice(say("Yes, delete those marks"), apply, style="danger"), cancel]
        use = Choice(say("Use the corrected lesson"), self._use_drafts, style="primary")
        keep = Choice(say("Keep the old one"), self._keep_old)
        return [use, keep] if self.edited else []

    def _revise(self, work: Callable[[], Revision]) -> None:
        def finish(revision: Revision) -> None:
            if revision.marks_lost(self.teacher.live.classroom):
                self.unconfirmed = revision
            else:
                self._apply(revision)

        self.param.update(unconfirmed=None, error=None)
        self.page.compute(work, finish, partial(setattr, self, "error"))

    def _apply(self, revision: Revision) -> None:
        self.unconfirmed = None
        if self.action(teaching.set_lessons, revision)():
            self.is_adding = False
            self._on_offer.clear()

    def _add(self) -> None:
        old = self.teacher.syllabus
        read = self._on_offer.reader(old.board)
        self._revise(lambda: with_lessons(old, read()))

    def _replacing(self, indexes: list[int], new: Callable[[SetLesson], SetLesson]) -> Revision:
        old = self.teacher.syllabus
        lessons = enumerate(old.set_lessons)
        return revised(old, [(at, new(one) if at in indexes else one) for at, one in lessons])

    def _use_drafts(self) -> None:
        def corrected(lesson: SetLesson) -> SetLesson:
            new = read_draft(self._drafts, lesson.draft, self.teacher.syllabus.board)
            return replace(new, number=lesson.number * (new.title == lesson.title))

        self._revise(partial(self._replacing, self.edited, corrected))

    def _keep_old(self) -> None:
        unlinked = partial(replace, draft="", revision=0)
        self._revise(partial(self._replacing, self.edited, unlinked))

    def _correct(self, index: int) -> None:
        """It opens in the maker. One that is not among her own lessons is copied there first."""
        lesson = self.teacher.syllabus.set_lessons[index]

        def open_draft(draft_id: str) -> None:
            self.visit.remember(CORRECTING, f"{draft_id} {self.teacher.code}")
            self.visit.go_to_address({"maker": draft_id})

        def copy() -> Revision:
            data = plain_lesson(lesson.data | {"board": board_entry(lesson.board)})
            draft = self._drafts.write(
                Document(new_id()), *EditedLesson(None, Draft(data)).contents()
            )
            return self._replacing(
                [index], partial(replace, draft=draft.id, revision=draft.revision)
            )

        def finish(revision: Revision) -> None:
            if self.action(teaching.set_lessons, revision)():
                open_draft(revision.syllabus.set_lessons[index].draft)

        if lesson.draft and self._drafts.revision(lesson.draft):
            open_draft(lesson.draft)
        else:
            self.page.compute(copy, finish, partial(setattr, self, "error"))
