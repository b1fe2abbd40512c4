"""Lessons on paper: the steps with their boards, and then the answers on a page of their own."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup

from monopoly_panel.background import giving_way
from monopoly_panel.drawing.board import board_svg
from monopoly_panel.engine.match import Match
from monopoly_panel.lessons.lesson import Lesson, Step
from monopoly_panel.text.language import Language
from monopoly_panel.text.lessons import StepWords, lesson_title
from monopoly_panel.text.log import log_line
from monopoly_panel.ui.assets import source
from monopoly_panel.ui.markup import render


def handout_html(say: Language, lessons: Mapping[int, Lesson], with_answers: bool = True) -> str:
    """One file that needs no scripts and no network. `lessons` are by their numbers."""
    parts = [
        {
            "title": lesson_title(say, number, lesson.title, lesson.board),
            "about": say.taught(lesson.about),
            "steps": [*_steps(say, lesson)],
        }
        for number, lesson in lessons.items()
    ]
    return render(
        "handout",
        say,
        lessons=parts,
        with_answers=with_answers,
        style=Markup(source("learn/handout.css")),
    )


def _steps(say: Language, lesson: Lesson) -> Iterator[dict[str, Any]]:
    printed = None
    for number, step in enumerate(giving_way(lesson.steps), start=1):
        words, state = StepWords(say, step, formatted=True), step.start
        # A board fills half a page, so one is printed only where it has something new to show.
        view = (
            state.owners,
            state.buildings,
            state.mortgaged,
            [one.position for one in state.players],
        )
        is_needed = step.spotlight or (step.question and any(one.assets for one in state.players))
        is_new = bool(is_needed) and view != printed
        printed = view if is_new else printed
        choices = words.choices()
        yield {
            "number": number,
            "text": words(step.text),
            "board": is_new and Markup(board_svg(step.start, say, highlight=step.spotlight)),
            "question": words.question,
            "choices": [*choices],
            "right": words.right,
            "wrong": [
                (label, words(step.wrong[key]))
                for label, key in choices.items()
                if key != step.right
            ],
            "hints": [*map(words, step.hints)],
            "happens": [*_what_happens(say, step)],
            "after": words.after,
        }


def _what_happens(say: Language, step: Step) -> Iterator[str]:
    game = Match.from_state(step.start.copy())
    for move in step.moves:
        yield from (log_line(say, game.state, event) for event in game.apply(move))
