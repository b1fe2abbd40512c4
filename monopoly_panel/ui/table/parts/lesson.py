"""A lesson's card: the step's words, its answers, and the buttons that lead to other steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.errors import RefusalError
from monopoly_panel.lessons.courses import sequel_of
from monopoly_panel.lessons.typed import TYPED_LENGTH
from monopoly_panel.messages import N_
from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.lessons import StepWords, lesson_title
from monopoly_panel.ui.components import Choice, Choices, Fragment, Prompt
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.decisions import has_decision
from monopoly_panel.ui.table.parts.part import Part

NO_TRY = N_("That did not count as a try.")


class LessonCard(Part):
    refusal = param.String(doc="Why the last answer could not be taken.")

    def __init__(
        self,
        context: DialogContext,
        driver: LessonDriver,
        finish: Callable[[], object] | None = None,
    ) -> None:
        """`finish` is what the last step's button does. Without it, there is no such button."""
        super().__init__(context)
        self.driver, self._finish = driver, finish
        self._words, self._answers, self._steps = Fragment(), Choices(), Choices(classes="nowrap")
        words = {"label": self.say("Your answer"), "action": self.say("Check")}
        self._typed = Prompt(self._answer, max_length=TYPED_LENGTH, **words)
        self._card = box("", self._words, self._answers, self._typed, self._steps)

    def cards(self) -> list[Viewable]:
        self.draw()
        return [self._card]

    @param.depends("model.state", watch=True)
    def _clear_the_view(self) -> None:
        """What follows the learner's last move is the point of the step."""
        self.refusal = ""
        if not self.driver.expected:
            self.context.dismiss_all()

    @param.depends("model.revision", "refusal", watch=True)
    def draw(self) -> None:
        driver = self.driver
        self._words.markup = self._words_html(in_dialog=False)
        self._answers.choices = self._answer_buttons() if driver.asking else []
        is_typed = driver.asking and driver.this_step.answer is not None
        self._typed.param.update(stamp=str(driver.jump), visible=is_typed)
        self._card.css_classes = ["box", "panel", "lesson", "tight", *["asking"] * driver.asking]
        self._steps.choices = self.step_buttons()

    def hides_decision(self) -> bool:
        return not self.driver.expected

    def dialog_heading(self) -> str:
        return self._words_html(in_dialog=True) if self.driver.expected else ""

    def menu_buttons(self) -> list[Choice]:
        """On a phone a decision lies over the card, so the menu has the card's buttons too."""

        def from_menu(run: Callable[[], object]) -> None:
            self.context.dismiss_all()
            run()

        labels = {"hint": self.say("Show a hint"), "next": self.say("Skip this step")}
        return [
            replace(button, label=labels[button.key], run=partial(from_menu, button.run), style="")
            for button in self.step_buttons()
            if button.key in labels and self.driver.expected and has_decision(self.context)
        ]

    def _answer(self, choice: str) -> None:
        try:
            self.driver.answer(choice)
        except RefusalError as error:
            self.refusal = f"{self.say.error(error)} {self.say(NO_TRY)}"
        else:
            self.refusal = ""

    def _words_html(self, in_dialog: bool) -> str:
        say, driver, step = self.say, self.driver, self.driver.this_step
        words = StepWords(say, step, formatted=True)
        task = words.question if driver.asking else ""
        correction = words.why_wrong(driver.wrong_answer)
        if driver.expected:
            task = say(action_words(driver.state, driver.expected))
            if driver.wrong_move:
                correction = words.why_not_move(driver.state, driver.wrong_move, driver.expected)
        return render(
            "lesson",
            say,
            title=lesson_title(say, driver.number, driver.lesson.title, driver.lesson.board),
            number=driver.step + 1,
            count=len(driver.lesson.steps),
            text=words(step.text),
            hints=[] if driver.solved else [*map(words, step.hints[: driver.hints_shown])],
            task=task,
            correction=self.refusal or correction,
            answer="" if driver.asking else words.right,
            after=words.after if driver.step_done else "",
            in_dialog=in_dialog,
        )

    def _answer_buttons(self) -> list[Choice]:
        choices, stamp = StepWords(self.say, self.driver.this_step).choices(), self.driver.stamp
        return [
            Choice(label, partial(self._answer, answer), stamp=stamp, hotkey=str(number))
            for number, (label, answer) in enumerate(choices.items(), start=1)
        ]

    def step_buttons(self) -> list[Choice]:
        say, driver = self.say, self.driver
        first = "" if driver.step else say("This is the first step.")
        back, lesson = partial(driver.go_to, driver.step - 1), str(driver.number)
        restart = Choice(say("Restart"), partial(driver.go_to, 0), "", "quiet")
        buttons = [
            Choice(say("Back"), back, first, "quiet", stamp=lesson, repeats=True),
            *(self.hint_button() or [restart]),
        ]
        if not driver.is_last_step:
            forward = partial(driver.go_to, driver.step + 1)
            buttons.append(self.next_button(say("Next"), forward, lesson, repeats=True))
        elif self._finish:
            course = self.context.visit.course if self.context.visit else ()
            label = say("Next lesson") if sequel_of(driver.number, course) else say("Finish")
            buttons.append(self.next_button(label, self._finish, f"{lesson} last"))
        return buttons

    def hint_button(self) -> list[Choice]:
        driver = self.driver
        if driver.solved or not driver.this_step.hints:
            return []
        has_more = driver.hints_shown < len(driver.this_step.hints)
        show = partial(self.context.attempt, driver.show_hint)
        why_not = "" if has_more else self.say("There are no more hints.")
        return [
            Choice(self.say("Hint"), show, why_not, "quiet", key="hint", stamp=str(driver.jump))
        ]

    def next_button(
        self, label: str, run: Callable[[], object], stamp: str, repeats: bool = False
    ) -> Choice:
        driver = self.driver
        return Choice(
            label if driver.solved else self.say("Skip step"),
            run,
            style="primary" if driver.step_done else "quiet",
            key="next",
            stamp=stamp,
            repeats=repeats,
            hotkey="n" if driver.step_done else "",
        )
