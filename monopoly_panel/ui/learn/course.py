"""The courses, with what each lesson teaches and the visitor's progress."""

from collections.abc import Callable, Iterator
from functools import partial

from monopoly_panel.formats.lessons import LessonError, Outline, outline_of
from monopoly_panel.lessons.courses import COURSES, LESSON_FILES
from monopoly_panel.messages import N_, Message
from monopoly_panel.odds.chain import study
from monopoly_panel.storage.folder import unsaved
from monopoly_panel.storage.library import DONE, Library
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.text.lessons import lesson_title
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.prompt import Prompt
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen, board_address, board_picker
from monopoly_panel.ui.visit import Visit

Outlines = dict[int, Outline]


def courses_on_offer(visit: Visit) -> dict[str, Outlines]:
    """By their untranslated titles. The host's own lessons come first."""
    hosted = dict(_readable(visit))
    built_in = {
        title: {number: outline_of(LESSON_FILES[number]) for number in numbers}
        for title, numbers in COURSES.items()
    }
    return ({N_("From your teacher"): hosted} if hosted else {}) | built_in


def _readable(visit: Visit) -> Iterator[tuple[int, Outline]]:
    """A file may have been changed or moved since the server checked it."""
    for number, path in hosted_lessons().items():
        try:
            yield number, outline_of(path)
        except LessonError as error:
            visit.tell(Message("{what}: {why}", what=path.name, why=error.reason))


def note_step(visit: Visit, number: int, step: int, is_solved: bool) -> None:
    _note(visit, number, lambda library: library.note_step(number, step, is_solved))


def note_finished(visit: Visit, number: int) -> None:
    _note(visit, number, lambda library: library.note_progress(number, DONE))


def _note(visit: Visit, number: int, write: Callable[[Library], None]) -> None:
    """A lesson from a file has no number."""
    try:
        if number and visit.library:
            write(visit.library)
    except OSError as error:
        visit.tell(unsaved(error))


class Course(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        say, self._courses = self.say, courses_on_offer(visit)
        self._lists = {title: (Fragment(), Choices()) for title in self._courses}
        self.layout = box(
            "page narrow",
            self.heading(say("Learn")),
            html(markup.text(say("Short lessons on the real table. Start with the rules."))),
            *([self._way_to_class()] if visit.host.served else []),
            *(box("panel", *parts) for parts in self._lists.values()),
            board_picker(visit),
            box(
                "pair",
                button(say("Landing odds"), lambda: visit.go("odds", board=visit.board)),
                button(say("Make a lesson"), self.link("maker")),
            ),
        )

    def _way_to_class(self) -> Prompt:
        say, visit = self.say, self.visit
        code = Prompt(
            say("Class code"), say("Go to class"), 200, lambda it: visit.go_to({"class": it})
        )
        code.ask("", visit.remembered("class"))
        return code

    @follows("visit.board")
    def _name_the_board(self) -> None:
        self.publish(address={"screen": "course"} | board_address(self.visit.board))
        self.compute(partial(study, self.visit.board), lambda _: None)

    @follows("visit.key", "visit.pulse", "visit.board")
    def _draw_lessons(self) -> None:
        library, has_next = self.visit.library, False
        progress, solved = (library.progress(), library.solved()) if library else ({}, {})
        for title, outlines in self._courses.items():
            choices, done = [], 0
            for number, outline in outlines.items():
                left = sorted(set(range(outline.steps)) - solved.get(number, set()))
                reached = progress.get(number, 0)
                is_next = bool(left) and reached != DONE and not has_next
                has_next, done = has_next or is_next, done + (not left)
                choices.append(self._choice(number, outline, reached, left, is_next))
            head, lessons = self._lists[title]
            head.put(
                markup=markup.render(
                    "course", self.say, title=self.say(title), done=done, count=len(outlines)
                )
            )
            lessons.offer(choices)

    def _choice(
        self, number: int, outline: Outline, reached: int, left: list[int], is_next: bool
    ) -> Choice:
        """`left` has the steps that are not solved yet."""
        say = self.say
        label, state, step = say("Start"), "", 0
        if not left:
            label, state = say("Again"), "✓ " + say("Done")
        elif reached == DONE:
            label, step = say("Continue"), left[0]
            state = say("{count} of {total} steps skipped", count=len(left), total=outline.steps)
        elif reached:
            label, step = say("Continue"), reached
            state = say("At step {number}", number=reached + 1)
        title = lesson_title(say, number, outline.title, self.visit.board)
        detail = "\n".join(filter(None, [say.taught(outline.about), state]))
        return Choice(
            label,
            self.link("lesson", source=number, step=step),
            style="primary" * is_next,
            key=str(number),
            full_name=f"{label}: {title.removeprefix(f'{say.number(number)}. ')}",
            row=Row(str(number), title, detail, "" if left else "var(--accent)"),
        )
