"""A lesson's texts in one reader's language."""

import re
from dataclasses import dataclass, replace
from zlib import crc32

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.state import State
from monopoly_panel.lessons.courses import LESSON_FILES, RULES
from monopoly_panel.lessons.figures import BRACKETS, Figures
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.text import bangla, markdown
from monopoly_panel.text.language import Language
from monopoly_panel.text.rulebook import section_titles
from monopoly_panel.text.wrong_moves import why_not_this

_GAP = re.compile(rf"(?:{BRACKETS.pattern})(?P<ending>{bangla.ENDING})?")


def lesson_title(say: Language, number: int, title: str, board: Board) -> str:
    """A lesson's title. Lessons on the rules use the rulebook's, with the board's names."""
    words = section_titles(say, board)[number - 1] if number in RULES else say.taught(title)
    return f"{say.number(number)}. {words}" if number in LESSON_FILES else words


@dataclass(frozen=True)
class StepWords:
    """With `formatted`, the author's Markdown becomes HTML. An answer is always plain text."""

    say: Language
    step: Step
    formatted: bool = False

    def __call__(self, text: str) -> str:
        return self._filled(text, self.step.before)

    def _filled(self, text: str, figures: Figures) -> str:
        def fill(gap: re.Match[str]) -> str:
            """A formula, with any ending that Bangla joins to its value."""
            brackets, ending = gap[0].removesuffix(gap["ending"] or ""), gap["ending"] or ""
            if gap[1] is None:
                return figures.fill(brackets) + ending
            return self.say.inflected(figures.value(gap[1]), ending)

        text = self.say.taught(text)
        return markdown.formatted(text, _GAP, fill) if self.formatted else _GAP.sub(fill, text)

    def _plain(self, text: str) -> str:
        return replace(self, formatted=False)(text)

    @property
    def after(self) -> str:
        return self._filled(self.step.after, self.step.afterwards)

    @property
    def right(self) -> str:
        answer = self.step.answer
        if answer is None:
            return self._plain(self.step.right)
        return self.say.value(answer.right) if answer.step is None else answer.source

    @property
    def question(self) -> str:
        answer, words = self.step.answer, self(self.step.question)
        if answer and answer.tolerance and answer.tolerance.amount:
            return words + " " + self.say("A close answer counts.")
        return words

    def choices(self) -> dict[str, str]:
        """The answers by label, in an order that does not reveal the right one.

        A wrong amount that equals the right one on this board is left out.
        """
        step = self.step
        if step.answer or not step.question:
            return {}
        answers = {self._plain(answer): answer for answer in (*step.wrong, step.right)}
        return dict(
            sorted(answers.items(), key=lambda answer: crc32((step.text + answer[1]).encode()))
        )

    def why_wrong(self, given: str) -> str:
        step, say = self.step, self.say
        amount = step.answer.amount_in(given) if step.answer else None
        if step.answer is None or amount is None:
            return self(step.wrong.get(given, ""))
        if slip := step.answer.slip_in(given):
            return self(step.wrong[slip])
        if amount > step.answer.right.amount:
            return say("{answer} is too high.", answer=given)
        return say("{answer} is too low.", answer=given)

    def why_not_move(self, state: State, made: Action, wanted: Action) -> str:
        own = self(self.step.instead.get(made.do, ""))
        return own or self.say(why_not_this(state, made, wanted))
