"""A lesson: the step's words, its answers, and the way to the next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from monopoly_panel.lessons.answers import TYPED_LENGTH
from monopoly_panel.lessons.courses import sequel_of
from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.language import Language
from monopoly_panel.text.lessons import StepWords, lesson_title
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.prompt import Prompt
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.learn.course import note_finished
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.table.commands.base import OFFERED_ON, Commands
from monopoly_panel.ui.visit import Visit

_NAMES = ("expected", "asking", "solved", "step_done", "wrong_answer", "wrong_move", "hints_shown")
OF_STEP = ("table.stamp", "context.refusal", *(f"table.{it}" for it in _NAMES))


class LessonCommands(Commands):
    table: LessonTable
    is_real_game = False

    def __init__(
        self,
        say: Language,
        table: LessonTable,
        visit: Visit | None = None,
        back: Route | None = None,
    ) -> None:
        """`back` is the way to the maker, for a lesson that is being tried."""
        super().__init__(say, table, visit)
        self._back = back
        self._words, self._answers = Fragment(), Choices()
        self._typed = Prompt(say("Your answer"), say("Check"), TYPED_LENGTH, self._answer)
        self._steps = Choices(css_classes=["nowrap"])
        self._card = box("panel lesson tight", self._words, self._answers, self._typed, self._steps)
        self._looks, self.cards = list(self._card.css_classes), [self._card]

    @follows(*OFFERED_ON, *OF_STEP)
    def offer(self) -> None:
        super().offer()

    @follows("table.stamp", on_init=False)
    def _clear_the_view(self) -> None:
        """What follows the learner's last move is the point of the step."""
        if not self.table.expected:
            self.context.dismiss_all()

    @follows(*OF_STEP)
    def draw_card(self) -> None:
        table = self.table
        self._words.put(markup=self._words_html(in_dialog=False))
        self._answers.offer(self._answer_buttons() if table.asking else [])
        self._typed.ask(str(table.rewinds))
        self._typed.visible = table.asking and table.this_step.answer is not None
        self._card.css_classes = self._looks + ["asking"] * table.asking
        self._steps.offer(self.step_buttons())

    def decision(self) -> Sheet | None:
        return super().decision() if self.table.expected else None

    def trouble(self) -> str:
        """While there is a question, a refusal stands beside it."""
        return "" if self.table.asking else super().trouble()

    def alert(self) -> str:
        return super().alert() + (self._words_html(in_dialog=True) if self.table.expected else "")

    def tool_buttons(self) -> list[Choice]:
        return [*super().tool_buttons(), *self.ways_out()]

    def ways_out(self) -> list[Choice]:
        say, is_out = self.say, self.table.winner is not None or self.context.me is None
        if self.visit and self._back:
            return [Choice(say("Edit"), partial(self.visit.go_by, self._back), icon="leave")]
        play_on = Choice(
            say("Play on"),
            lambda: self.play_on(self.table.play_on()),
            say("The game is over.") if is_out else "",
            full_name=say("Play on from here"),
            icon="go_on",
        )
        return [play_on] * bool(self.visit)

    def menu_entries(self) -> list[Choice]:
        ways = [*self.way_to("course", self.say("All lessons")), *super().menu_entries()]
        return [*self.covered_buttons(), *ways]

    def covered_buttons(self) -> list[Choice]:
        """On a phone a decision lies over the card, so the menu has its buttons too."""

        def from_menu(run: Callable[[], object]) -> None:
            self.context.dismiss_all()
            run()

        labels = {"hint": self.say("Show a hint"), "next": self.say("Skip this step")}
        return [
            replace(it, label=labels[it.key], run=partial(from_menu, it.run), style="")
            for it in self.step_buttons()
            if it.key in labels and self.decision()
        ]

    def _answer(self, choice: str) -> None:
        self.context.attempt(self.table.answer, choice)

    def _words_html(self, in_dialog: bool) -> str:
        say, table, step = self.say, self.table, self.table.this_step
        words = StepWords(say, step)
        task = words.question if table.asking else ""
        correction = words.why_wrong(table.wrong_answer)
        if table.expected:
            task = say(action_words(table.state, table.expected))
            if table.wrong_move:
                correction = words.why_not_move(table.state, table.wrong_move, table.expected)
        return render(
            "lesson",
            say,
            title=lesson_title(say, table.number, table.lesson.title, table.lesson.board),
            number=table.step + 1,
            count=table.steps,
            text=words(step.text),
            hints=[] if table.solved else [*map(words, step.hints[: table.hints_shown])],
            task=task,
            correction=(super().trouble() if table.asking else "") or correction,
            answer="" if table.asking else words.right,
            after=words.after if table.step_done else "",
            in_dialog=in_dialog,
        )

    def _answer_buttons(self) -> list[Choice]:
        choices, stamp = StepWords(self.say, self.table.this_step).choices(), self.table.stamp
        return [
            Choice(label, partial(self._answer, answer), stamp=stamp, hotkey=str(at))
            for at, (label, answer) in enumerate(choices.items(), start=1)
        ]

    def step_buttons(self) -> list[Choice]:
        say, table = self.say, self.table
        first = "" if table.step else say("This is the first step.")
        back, lesson = partial(table.go_to, table.step - 1), str(table.number)
        restart = Choice(say("Restart"), partial(table.go_to, 0), "", "quiet")
        buttons = [
            Choice(say("Back"), back, first, "quiet", stamp=lesson, repeats=True),
            *(self.hint_button() or [restart]),
        ]
        label, run = say("Next"), partial(table.go_to, table.step + 1)
        if is_last := table.step + 1 == table.steps:
            if self.visit is None:
                return buttons
            label = say("Next lesson") if sequel_of(table.number) else say("Finish")
            run = partial(self._finish, self.visit)
        return [*buttons, self.onward(label, run, f"{lesson} {is_last}", repeats=not is_last)]

    def hint_button(self) -> list[Choice]:
        table = self.table
        if table.solved or not table.this_step.hints:
            return []
        has_more = table.hints_shown < len(table.this_step.hints)
        show = partial(self.context.attempt, table.show_hint)
        why_not = "" if has_more else self.say("There are no more hints.")
        stamp = str(table.rewinds)
        return [Choice(self.say("Hint"), show, why_not, "quiet", key="hint", stamp=stamp)]

    def onward(self, label: str, run: Callable[[], object], stamp: str, repeats: bool) -> Choice:
        table = self.table
        return Choice(
            label if table.solved else self.say("Skip step"),
            run,
            style="primary" if table.step_done else "quiet",
            key="next",
            stamp=stamp,
            repeats=repeats,
            hotkey="n" if table.step_done else "",
        )

    def _finish(self, visit: Visit) -> None:
        note_finished(visit, self.table.number)
        if self._back:
            visit.go_by(self._back)
        elif sequel := sequel_of(self.table.number):
            visit.go("lesson", source=sequel, step=0)
        else:
            visit.go("course")
