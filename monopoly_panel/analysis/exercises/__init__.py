"""The exercises of the lab's notebooks. Each works out its right answer when it is checked."""

from typing import Any

from monopoly_panel.analysis.exercises import agent, contest, markov
from monopoly_panel.analysis.exercises.marking import UnansweredError, WrongError, answered
from monopoly_panel.fields import Field

EXERCISES = {
    exercise.__name__: exercise for part in (markov, contest, agent) for exercise in part.EXERCISES
}


def check(exercise: str, answer: Any) -> None:
    """Print whether an answer is right, and if not, why. It never stops the notebook."""
    mark = EXERCISES[Field(exercise, "exercise").choice(EXERCISES)]
    try:
        mark(answered(answer))
    except UnansweredError:
        print("Not answered yet.")
    except WrongError as error:
        print(f"Wrong. {error}")
    else:
        print("Right.")
