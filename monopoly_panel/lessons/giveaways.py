"""Finds where a lesson's words give away the answer to a question."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from monopoly_panel.lessons.answers import Kind
from monopoly_panel.lessons.figures import PLACEHOLDER
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.lessons.typed import numbers_in


def words_of(step: Step, whole: bool) -> str:
    """What is on the screen as a step opens or, if `whole`, at any time in it."""
    after = [step.afterwards.fill(step.after)] * whole
    return "\n".join([*map(step.before.fill, _texts(step, whole)), *after])


def _texts(step: Step, whole: bool) -> list[str]:
    later = [*step.hints, *step.wrong.values(), *step.instead.values()]
    return [step.text, step.question, *later * whole]


def has_answer(words: str, asked: Step) -> bool:
    """Whether they have the answer, other than as a figure that its question has too."""
    fill, known = asked.before.fill, words_of(asked, whole=False)
    if answer := asked.answer:
        given = {number.value.amount for number in numbers_in(known)}
        return any(
            answer.is_right(number)
            for number in numbers_in(words)
            if number.value.amount not in given
            and (answer.kind is not Kind.CHANCE or number.value.step < 1)
        )
    telling = _formulas([asked.right]) - _formulas(asked.wrong)
    clues = [fill(asked.right), *(fill(f"{{{formula}}}") for formula in telling)]
    return any(clue.casefold() in words.casefold() for clue in clues if clue)


def shows_outcome(steps: Sequence[Step]) -> bool:
    """Whether the last step's board shows the moves that answered the first one's question."""
    first = steps[0]
    is_shown = first.moves and (first.answer is None or "paid" in first.answer.source)
    goes_on = (one.afterwards.state == other.start for one, other in pairwise(steps))
    return bool(is_shown) and all(goes_on)


def quotes(step: Step, asked: Step, whole: bool) -> bool:
    """Whether it has the answer's own formula, or is the same question. That is no coincidence."""
    if whole and asked.question == step.question and words_of(asked, True) == words_of(step, True):
        return True
    if asked.answer is None:
        return False
    formulas = _formulas([*_texts(step, whole), step.after * whole])
    if asked.answer.source.strip("{=} ") not in formulas:
        return False
    return any(map(asked.answer.is_right, numbers_in(words_of(step, whole))))


def _formulas(texts: Iterable[str]) -> set[str]:
    return {formula.strip() for text in texts for formula in PLACEHOLDER.findall(text)}
