"""A lesson: the step's words, its answers, and the way to the next."""

from functools import partial
from zlib import crc32

from monopoly_panel.lessons.figures import Figures
from monopoly_panel.lessons.lesson import COURSE
from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.language import Language
from monopoly_panel.text.rulebook import section_titles
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.learn.course import note_progress
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.commands.base import OFFERED_ON, Commands
from monopoly_panel.ui.visit import Visit

_OF_STEP = tuple(
    f"table.{it}" for it in ("expected", "asking", "step_done", "wrong_answer", "wrong_move")
)


class LessonCommands(Commands):
    table: LessonTable
    is_real_game = False

    def __init__(self, say: Language, table: LessonTable, visit: Visit | None = None) -> None:
        super().__init__(say, table, visit)
        self._words, self._answers = Fragment(), Choices()
        self._steps = Choices(css_classes=["nowrap"])
        self._card = box("panel lesson tight", self._words, self._answers, self._steps)
        self._looks, self.cards = list(self._card.css_classes), [self._card]

    @follows(*OFFERED_ON, *_OF_STEP)
    def offer(self) -> None:
        super().offer()

    @follows("table.stamp", on_init=False)
    def _clear_the_view(self) -> None:
        """What follows the learner's last move is the point of the step."""
        if not self.table.expected:
            self.context.dismiss_all()

    @follows("table.stamp", *_OF_STEP)
    def _draw_card(self) -> None:
        self._words.put(markup=self._words_html(in_dialog=False))
        self._answers.offer(self._answer_buttons() if self.table.asking else [])
        self._card.css_classes = self._looks + ["asking"] * self.table.asking
        self._steps.offer(self._step_buttons())

    def decision(self) -> Sheet | None:
        return super().decision() if self.table.expected else None

    def alert(self) -> str:
        return super().alert() + (self._words_html(in_dialog=True) if self.table.expected else "")

    def tool_buttons(self) -> list[Choice]:
        say, is_out = self.say, self.table.winner is not None or self.context.me is None
        play_on = Choice(
            say("Play on"),
            lambda: self.play_on(self.table.play_on()),
            say("The game is over.") if is_out else "",
            full_name=say("Play on from here"),
            icon="go_on",
        )
        return [*super().tool_buttons(), *[play_on] * bool(self.visit)]

    def menu_entries(self) -> list[Choice]:
        return [*self.way_to("course", self.say("All lessons")), *super().menu_entries()]

    def _said(self, text: str, figures: Figures | None = None) -> str:
        return (figures or self.table.this_step.before).fill(self.say.taught(text), self.say.value)

    def _words_html(self, in_dialog: bool) -> str:
        say, table, step = self.say, self.table, self.table.this_step
        task = self._said(step.question) if table.asking else ""
        if table.expected:
            task = say(action_words(table.state, table.expected))
        correction = self._said(step.wrong.get(table.wrong_answer, ""))
        if table.wrong_move:
            correction = self._said(step.instead.get(table.wrong_move.do, "")) or say(
                "The rules allow that, but this step shows something else."
            )
        title = say.taught(table.lesson.title)
        if table.number:
            in_course = section_titles(say, table.lesson.board)[table.number - 1]
            title = f"{say.number(table.number)}. {in_course}"
        return render(
            "lesson",
            say,
            title=title,
            number=table.step + 1,
            count=table.steps,
            text=self._said(step.text),
            task=task,
            correction=correction,
            answer="" if table.asking else self._said(step.right),
            after=self._said(step.after, step.afterwards) if table.step_done else "",
            in_dialog=in_dialog,
        )

    def _answer_buttons(self) -> list[Choice]:
        """On some boards a wrong sum equals the right one, and is then left out."""
        table, step = self.table, self.table.this_step
        answers = {self._said(answer): answer for answer in (*step.wrong, step.right)}
        mixed = sorted(answers.items(), key=lambda pair: crc32((step.text + pair[1]).encode()))
        return [
            Choice(label, partial(table.answer, answer), stamp=table.stamp, hotkey=str(at))
            for at, (label, answer) in enumerate(mixed, start=1)
        ]

    def _step_buttons(self) -> list[Choice]:
        say, table = self.say, self.table
        first = "" if table.step else say("This is the first step.")
        back, lesson = partial(table.go_to, table.step - 1), str(table.number)
        buttons = [
            Choice(say("Back"), back, first, "quiet", stamp=lesson, repeats=True),
            Choice(say("Restart"), partial(table.go_to, 0), "", "quiet"),
        ]
        label, run = say("Next"), partial(table.go_to, table.step + 1)
        if is_last := table.step + 1 == table.steps:
            if self.visit is None:
                return buttons
            label = say("Next lesson") if self._has_sequel else say("Finish")
            run = partial(self._finish, self.visit)
        onward = Choice(
            label if table.step_done else say("Skip step"),
            run,
            style="primary" if table.step_done else "quiet",
            key="next",
            stamp=f"{lesson} {is_last}",
            repeats=not is_last,
            hotkey="n" if table.step_done else "",
        )
        return [*buttons, onward]

    @property
    def _has_sequel(self) -> bool:
        return bool(0 < self.table.number < len(COURSE))

    def _finish(self, visit: Visit) -> None:
        note_progress(visit, self.table.number, self.table.step, is_finished=True)
        if self._has_sequel:
            visit.go("lesson", source=self.table.number + 1, step=0)
        else:
            visit.go("course")
