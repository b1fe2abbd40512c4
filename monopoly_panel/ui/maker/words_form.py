"""The maker's forms for a step's words, and for the lesson as a whole."""

import re
from functools import partial

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import DataError
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.formats.lesson_answers import MAX_WRONG, QUESTION_KEYS
from monopoly_panel.formats.lesson_writing import board_entry
from monopoly_panel.messages import N_
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.changes import Path, value_at
from monopoly_panel.storage.documents import Json
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import Picker, box, html, on_change, select, styled
from monopoly_panel.ui.maker.position_form import Attempt

LABELS = {
    "title": N_("Title"),
    "about": N_("What it teaches"),
    "text": N_("What the learner reads"),
    "question": N_("Question"),
    "right": N_("Right answer"),
    "answer": N_("Right answer"),
    "tolerance": N_("Tolerance, such as 10 or 5%"),
    "wrong": N_("Wrong answer"),
    "hint": N_("Hints, one to a line"),
    "after": N_("What they read afterwards"),
    "instead": N_("Why not another move"),
    "scenario": N_("Position"),
    "moves": N_("Moves"),
}
_KINDS = {"none": N_("No question"), "right": N_("A choice"), "answer": N_("A typed number")}
_VERBS = {
    Verb.ROLL: N_("Roll dice"),
    Verb.END_TURN: N_("End turn"),
    Verb.BUY: N_("Buy"),
    Verb.AUCTION: N_("Auction"),
    Verb.SKIP: N_("Skip"),
    Verb.BID: N_("Bid"),
    Verb.PASS: N_("Pass"),
    Verb.BUILD: N_("Build"),
    Verb.SELL: N_("Sell"),
    Verb.MORTGAGE: N_("Mortgage"),
    Verb.UNMORTGAGE: N_("Unmortgage"),
    Verb.PAY_BAIL: N_("Pay bail"),
    Verb.USE_JAIL_CARD: N_("Use jail card"),
    Verb.PAY_DEBT: N_("Pay debt"),
    Verb.BANKRUPT: N_("Declare bankruptcy"),
    Verb.OFFER: N_("Trade"),
    Verb.COUNTER: N_("Counter-offer"),
    Verb.ACCEPT: N_("Accept"),
    Verb.DECLINE: N_("Decline"),
}


def mistake_words(say: Language, error: DataError, steps: list[Json]) -> str:
    found = re.match(r"(?:step (\d+)\.?)?(\w*)", error.key)
    step, key = found.groups() if found else ("", "")
    if step and not key:
        return say("Fill in the question and the answers of step {number}.", number=int(step))
    if key == "text" and not any(str(it["text"]).strip() for it in steps[int(step) - 1 :][:1]):
        return say("Under Words, write what the learner reads in step {number}.", number=int(step))
    places = [step and say("Step {number}", number=int(step)), key in LABELS and say(LABELS[key])]
    place = ", ".join(it for it in places if it)
    return f"{place}: {say(error.reason)}" if place else say.error(error)


class WordsForm:
    def __init__(self, say: Language, maker: LessonMaker, attempt: Attempt) -> None:
        self._say, self._maker, self._attempt = say, maker, attempt
        self._kind = Picker(say("Kind of question"), self._ask)

    def lesson_page(self, offered: Board) -> list[Viewable]:
        say, maker = self._say, self._maker
        boards = [None, *dict.fromkeys([*map(built_in, BUILT_IN), offered, maker.board])]
        names = (say.known(it.name) if it else say("Whichever is chosen") for it in boards)
        options = {name + " " * at: at for at, name in enumerate(names)}

        def choose(at: int) -> None:
            self._attempt(maker.choose_board, (board := boards[at]) and board_entry(board))

        chosen = boards.index(maker.board) if "board" in maker.data else 0
        return [
            self._field("title"),
            self._field("about"),
            select(say("Board"), options, chosen, choose),
        ]

    def draw(self) -> list[Viewable]:
        say, step = self._say, self._maker.this_step
        kind = next((it for it in ("answer", "right") if it in step), "none")
        self._kind.show({say(words): key for key, words in _KINDS.items()}, kind)
        lead = say(
            "Press spaces on the board to light them up. Curly brackets give the game's own"
            " figures: {example}",
            example="{place(39)}, {price(39)}, {rent(39)}, {cash(0)}, {dice(7)}",
        )
        parts = [html(markup.text(lead, "muted")), self._area("text"), self._kind.widget]
        if kind != "none":
            parts += self._question_fields(kind)
        elif step.get("moves"):
            parts += self._instead_fields()
        return [*parts, self._area("hint"), self._area("after")]

    def _question_fields(self, kind: str) -> list[Viewable]:
        say, at, wrong = (
            self._say,
            ("steps", self._maker.step),
            self._maker.this_step.get("wrong", []),
        )
        answer = [
            self._field(*at, it) for it in ((kind, "tolerance") if kind == "answer" else (kind,))
        ]
        pairs = [
            box(
                "pair",
                *(
                    self._field(*at, "wrong", row, side, label=f"{label} {say.number(row + 1)}")
                    for side, label in enumerate([say("Wrong answer"), say("Why it is wrong")])
                ),
            )
            for row in range(len(wrong))
        ]
        add = Choice(say("Add a wrong answer"), self._add_wrong, style="quiet")
        more = [Choices([add])] * (len(wrong) < MAX_WRONG)
        return [
            self._field(*at, "question"),
            box("pair" * (kind == "answer"), *answer),
            *pairs,
            *more,
        ]

    def _instead_fields(self) -> list[Viewable]:
        say, maker = self._say, self._maker
        given = maker.this_step.get("instead", {})
        fields = [
            self._field(
                "steps",
                maker.step,
                "instead",
                it,
                label=say("Why not: {move}", move=say(_VERBS.get(it, it))),
            )
            for it in given
        ]
        others = {say(words): str(verb) for verb, words in _VERBS.items() if verb not in given}

        def add(verb: str) -> None:
            instead = maker.this_step.get("instead", {}) | {verb: ""}
            self._attempt(partial(maker.change_step, instead=instead))

        return [*fields, select(say(LABELS["instead"]), {"…": None} | others, None, add)]

    def _ask(self, kind: str) -> None:
        """What was typed for one kind of question serves the other."""
        step = self._maker.this_step
        given = {
            "question": step.get("question", ""),
            kind: step.get("right", step.get("answer", "")),
            "wrong": step.get("wrong", [["", ""]]),
        }
        self._attempt(
            partial(self._maker.change_step, *QUESTION_KEYS, **({} if kind == "none" else given))
        )

    def _add_wrong(self) -> None:
        wrong = [*self._maker.this_step.get("wrong", []), ["", ""]]
        self._attempt(partial(self._maker.change_step, wrong=wrong))

    def _field(self, *path: str | int, label: str = "") -> Viewable:
        value, label = value_at(self._maker.data, path), label or self._say(LABELS[str(path[-1])])
        field = styled(pn.widgets.TextInput, label=label, value="" if value is None else str(value))
        on_change(field, partial(self._attempt, self._maker.type_in, path), "value_input")
        return field

    def _area(self, key: str) -> Viewable:
        path: Path = ("steps", self._maker.step, key)
        value, is_list = self._maker.this_step.get(key, ""), key == "hint"
        text = "\n".join(map(str, value)) if is_list else str(value)
        area = styled(
            pn.widgets.TextAreaInput,
            label=self._say(LABELS[key]),
            value=text,
            rows=3 if key == "text" else 2,
            resizable="height",
        )

        def type_in(typed: str) -> None:
            self._attempt(self._maker.type_in, path, typed.splitlines() if is_list else typed)

        on_change(area, type_in, "value_input")
        return area
