"""The maker's forms for a step's words, and for the lesson as a whole."""

from functools import partial

import param
from panel.viewable import Viewable, Viewer

from monopoly_panel.engine.words import Verb
from monopoly_panel.fields import plain_word
from monopoly_panel.formats.boards import BUILT_IN, board_entry, built_in
from monopoly_panel.formats.lesson_answers import MAX_WRONG, QUESTION_KEYS
from monopoly_panel.lessons.answers import Kind
from monopoly_panel.messages import N_
from monopoly_panel.storage.changes import value_at
from monopoly_panel.text.mistakes import LABELS
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import Picker, TextAreaInput, box, data_field, html
from monopoly_panel.ui.maker.tab import MakerTab
from monopoly_panel.ui.screen import board_label

_KINDS = {"none": N_("No question"), "right": N_("A choice"), "answer": N_("A typed number")}
_ASKED = {
    "": N_("Whatever it looks like"),
    Kind.COUNT: N_("A count"),
    Kind.SUM: N_("A sum of money"),
    Kind.CHANCE: N_("A chance"),
    Kind.ROLLS: N_("A number of rolls"),
}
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


class TextForm(MakerTab):
    def _field(self, *path: str | int, label: str = "") -> Viewable:
        label, maker = label or self.say(LABELS[str(path[-1])]), self.maker
        return data_field(label, value_at(maker.data, path), self.action(maker.type_in, path))


class LessonForm(TextForm):
    def __panel__(self) -> Viewable:
        return box("", objects=self._fields)

    @param.depends("maker.revision")
    def _fields(self) -> list[Viewable | Viewer]:
        say, maker = self.say, self.maker
        boards = [None, *dict.fromkeys([*map(built_in, BUILT_IN), self.visit.board, maker.board])]
        names = (
            board_label(say, board) if board else say("Whichever is chosen") for board in boards
        )
        # The spaces keep boards of one name apart.
        options = {name + " " * index: index for index, name in enumerate(names)}
        chosen = boards.index(maker.board) if "board" in maker.data else 0

        def choose(index: int) -> None:
            self.screen.attempt(maker.choose_board, (board := boards[index]) and board_entry(board))

        picker = Picker(say("Board"), choose, offered=(options, chosen))
        return [self._field("title"), self._field("about"), picker]


class WordsForm(TextForm):
    def __panel__(self) -> Viewable:
        lead = self.say(
            "Press spaces on the board to light them up. Curly brackets give the game's own"
            " figures: {example}",
            example="{place(39)}, {price(39)}, {rent(39)}, {cash(0)}, {dice(7)}",
        )
        return box(
            "",
            html(markup.text(lead, "muted")),
            box("", objects=self._text),
            Picker(self.say("Kind of question"), self._change_kind, offered=self._kinds),
            box("", objects=self._fields),
        )

    @property
    def _kind(self) -> str:
        return next((key for key in ("answer", "right") if key in self.maker.this_step), "none")

    @param.depends("maker.revision")
    def _kinds(self) -> tuple[dict[str, str], str]:
        return {self.say(words): kind for kind, words in _KINDS.items()}, self._kind

    @param.depends("maker.revision")
    def _text(self) -> list[Viewable]:
        return [self._text_area("text", rows=3)]

    @param.depends("maker.revision")
    def _fields(self) -> list[Viewable | Viewer]:
        fields = self._instead_fields() if self._kind == "none" else self._question_fields()
        return [*fields, self._text_area("hint"), self._text_area("after")]

    def _question_fields(self) -> list[Viewable]:
        say, field = self.say, partial(self._field, "steps", self.maker.step)
        answer = field("right")
        if self._kind == "answer":
            kinds = {say(words): str(kind) for kind, words in _ASKED.items()}
            chosen = plain_word(str(self.maker.this_step.get("asks", "")))
            choose = self.action(self.maker.type_in, ("steps", self.maker.step, "asks"))
            offered = kinds, chosen if chosen in _ASKED else ""
            asks = Picker(say(LABELS["asks"]), choose, offered=offered)
            answer = box("", box("pair", field("answer"), field("tolerance")), asks)
        fields, count = [field("question"), answer], len(self.maker.this_step.get("wrong", []))
        for row in range(count):
            number = say.number(row + 1)
            wrong = field("wrong", row, 0, label=say("Wrong answer {number}", number=number))
            why = field("wrong", row, 1, label=say("Why it is wrong {number}", number=number))
            fields.append(box("pair", wrong, why))
        add = Choice(say("Add a wrong answer"), self.action(self._add_wrong), style="quiet")
        return [*fields, Choices([add])] if count < MAX_WRONG else fields

    def _instead_fields(self) -> list[Viewable | Viewer]:
        say, step = self.say, self.maker.this_step
        if not step.get("moves"):
            return []
        verbs, field = step.get("instead", {}), partial(self._field, "steps", self.maker.step)
        fields = [
            field("instead", verb, label=say("Why not: {move}", move=say(_VERBS.get(verb, verb))))
            for verb in verbs
        ]
        others = {say(words): str(verb) for verb, words in _VERBS.items() if verb not in verbs}
        offered = {"…": None} | others, None
        return [
            *fields,
            Picker(say(LABELS["instead"]), self.action(self._add_verb), offered=offered),
        ]

    def _text_area(self, key: str, rows: int = 2) -> Viewable:
        path, is_list = ("steps", self.maker.step, key), key == "hint"
        value = self.maker.this_step.get(key, "")

        def type_in(text: str) -> None:
            self.screen.attempt(self.maker.type_in, path, text.splitlines() if is_list else text)

        text, label = "\n".join(map(str, value)) if is_list else value, self.say(LABELS[key])
        return data_field(label, text, type_in, TextAreaInput, rows=rows, resizable="height")

    def _change_kind(self, kind: str) -> None:
        """What was typed for one kind of question serves the other."""
        step = self.maker.this_step
        question = {
            "question": step.get("question", ""),
            kind: step.get("right", step.get("answer", "")),
            "wrong": step.get("wrong", [["", ""]]),
        }
        added = {} if kind == "none" else question
        self.screen.attempt(partial(self.maker.change_step, *QUESTION_KEYS, **added))

    def _add_wrong(self) -> None:
        self.maker.change_step(wrong=[*self.maker.this_step.get("wrong", []), ["", ""]])

    def _add_verb(self, verb: str) -> None:
        self.maker.change_step(instead=self.maker.this_step.get("instead", {}) | {verb: ""})
