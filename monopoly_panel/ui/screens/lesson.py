"""A lesson: the table, with the step's words beside it."""

from functools import partial
from typing import Any
from zlib import crc32

from monopoly_panel.lessons.figures import Figures
from monopoly_panel.lessons.reader import COURSE, load_lesson
from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.storage.boards import BoardLike
from monopoly_panel.storage.files import PathLike
from monopoly_panel.text.actions import action_words
from monopoly_panel.ui.addresses import OWN
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.choices import Choice, Choices
from monopoly_panel.ui.parts.dialog import Sheet
from monopoly_panel.ui.parts.fragment import Fragment
from monopoly_panel.ui.parts.widgets import box
from monopoly_panel.ui.screens.course import DONE, progress
from monopoly_panel.ui.screens.screen import board_address
from monopoly_panel.ui.screens.table import TableScreen
from monopoly_panel.ui.visit import Visit

# These controls open the dialog in which a verb's button is.
_OPENED_BY = {"sell": "build", "unmortgage": "mortgage"}


class LessonScreen(TableScreen):
    table: LessonTable
    announces_winner = False

    def __init__(
        self, visit: Visit, source: int | PathLike, index: int = 0, board: BoardLike | None = None
    ) -> None:
        self._number = source if isinstance(source, int) else 0
        lesson = load_lesson(
            source, board or (visit.board if self._number else None), visit.say.known
        )
        super().__init__(visit, LessonTable(lesson))
        self.table.go_to(index)
        self._words, self._answers, self._steps = (
            Fragment(),
            Choices(),
            Choices(css_classes=["nowrap"]),
        )
        self._panel = box("panel lesson tight", self._words, self._answers, self._steps)
        self._looks = list(self._panel.css_classes)
        self.side.insert(0, self._panel)
        self.layout.css_classes = [*self.layout.css_classes, "with-card"]

    def refresh(self) -> None:
        table, expected = self.table, self.table.expected
        self.desk.spotlit = frozenset(
            (expected.do, _OPENED_BY.get(expected.do, "")) if expected else ()
        )
        self.desk.spotlit_at = (expected.position or expected.step) if expected else None
        if self._stamp_shown != table.stamp and not expected:
            self.desk.opened.clear()
        super().refresh()
        self.board.put(marks={"spotlit": list(table.step.spotlight)})
        self._words.put(markup=self._card(in_dialog=False))
        self._answers.offer(self._answer_buttons() if table.is_asking else [])
        self._panel.css_classes = self._looks + ["asking"] * table.is_asking
        self._steps.offer(self._step_buttons())
        self._remember_progress()

    @property
    def address(self) -> dict[str, str]:
        place = {"lesson": str(self._number or OWN), "step": str(self.table.index + 1)}
        return place | (board_address(self.table.lesson.board) if self._number else {})

    @property
    def stage(self) -> int:
        return self.table.index

    def place(self) -> dict[str, Any]:
        return {"index": self.table.index}

    def decision(self) -> Sheet | None:
        return super().decision() if self.table.expected else None

    def _alert(self) -> str:
        return super()._alert() + (self._card(in_dialog=True) if self.table.expected else "")

    def _said(self, text: str, figures: Figures | None = None) -> str:
        return (figures or self.table.step.before).fill(self.say.known(text), self.say.value)

    def _card(self, in_dialog: bool) -> str:
        say, table, step = self.say, self.table, self.table.step
        task = self._said(step.question) if table.is_asking else ""
        if table.expected:
            task = say(action_words(table.game.state, table.expected))
        correction = self._said(step.wrong.get(table.wrong_answer, ""))
        if table.wrong_move:
            correction = self._said(step.instead.get(table.wrong_move.do, "")) or say(
                "The rules allow that, but this step shows something else."
            )
        title = say.known(table.lesson.title)
        return render(
            "lesson",
            say,
            title=f"{say.number(self._number)}. {title}" if self._number else title,
            number=table.index + 1,
            count=len(table.lesson.steps),
            text=self._said(step.text),
            task=task,
            correction=correction,
            answer=self._said(step.right) if not table.is_asking else "",
            after=self._said(step.after, step.afterwards) if table.is_done else "",
            in_dialog=in_dialog,
        )

    def _answer_buttons(self) -> list[Choice]:
        """On some boards a wrong sum equals the right one, and is then left out."""
        step = self.table.step
        answers = {self._said(answer): answer for answer in (*step.wrong, step.right)}
        mixed = sorted(answers.items(), key=lambda pair: crc32((step.text + pair[1]).encode()))
        return [
            Choice(
                label, partial(self.table.answer, answer), stamp=self.table.stamp, hotkey=str(at)
            )
            for at, (label, answer) in enumerate(mixed, start=1)
        ]

    def _step_buttons(self) -> list[Choice]:
        say, table = self.say, self.table
        is_last = table.index + 1 == len(table.lesson.steps)
        label = (
            say("Next")
            if not is_last
            else say("Next lesson")
            if 0 < self._number < len(COURSE)
            else say("Finish")
        )
        first = "" if table.index else say("This is the first step.")
        return [
            Choice(
                say("Back"),
                partial(self._go_to, table.index - 1),
                first,
                "quiet",
                stamp=table.stamp,
            ),
            Choice(say("Restart"), partial(self._go_to, 0), "", "quiet"),
            Choice(
                label if table.is_done else say("Skip step"),
                self._finish if is_last else partial(self._go_to, table.index + 1),
                style="primary" if table.is_done else "quiet",
                key="next",
                stamp=str(table.rewinds),
                hotkey="n" if table.is_done else "",
            ),
        ]

    def _go_to(self, index: int) -> None:
        self.desk.opened.clear()
        self.table.go_to(index)

    def _remember_progress(self, finished: bool = False) -> None:
        table = self.table
        finished |= table.is_done and table.index + 1 == len(table.lesson.steps)
        reached = DONE if finished else str(table.index or "")
        if (
            self._number
            and self.visit.key
            and reached
            and progress(self.visit, self._number) not in (DONE, reached)
        ):
            self.visit.remember(f"lesson {self._number}", reached)

    def _finish(self) -> None:
        self._remember_progress(finished=True)
        if 0 < self._number < len(COURSE):
            self.visit.go("lesson", source=self._number + 1)
        else:
            self.visit.go("course")

    def more_tools(self) -> list[Choice]:
        say, table = self.say, self.table
        out = table.game.winner is not None or self.desk.me is None
        play_on = Choice(
            say("Play on"),
            lambda: self.visit.go("table", table=table.play_on()),
            say("The game is over.") if out else "",
            full_name=say("Play on from here"),
            icon="go_on",
        )
        return [play_on]

    def menu_entries(self) -> list[Choice]:
        return [
            Choice(self.say("All lessons"), self.link("course")),
            Choice(self.say("Home"), self.link("home")),
        ]
