"""Make a lesson."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.board import SIZE
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.fields import parse_whole
from monopoly_panel.formats.lesson_writing import lesson_toml, tidied
from monopoly_panel.formats.lessons import read_lesson
from monopoly_panel.game import Game
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.messages import Message
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.models.model import shown
from monopoly_panel.models.table import bare_table, still_table
from monopoly_panel.storage.documents import Json
from monopoly_panel.storage.lesson_drafts import own_lessons
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.download import Download, File, file_name
from monopoly_panel.ui.components.widgets import Picker, box, button, html, set_html, styled
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.maker.my_lessons import MyLessons
from monopoly_panel.ui.maker.position_form import PositionForm
from monopoly_panel.ui.maker.ways import find_trial, lesson_upload, maker_for
from monopoly_panel.ui.maker.words_form import WordsForm, mistake_words
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.visit import Visit


def _latest(visit: Visit) -> LessonMaker:
    drafts = own_lessons(visit.library.lessons if visit.library else None)
    with suppress(RefusalError):
        return maker_for(visit, next((it.id for it in drafts if not it.is_damaged), ""))
    return maker_for(visit)


def _reading(data: Json) -> Lesson | DataError:
    try:
        return read_lesson(tidied(data))
    except DataError as error:
        return error


class MakerScreen(Screen):
    reading: Lesson | DataError | None = shown("What the draft came to when it was last read.")

    def __init__(
        self, visit: Visit, maker: LessonMaker | None = None, problem: Message | None = None
    ) -> None:
        """With no maker, it opens the lesson that was changed last."""
        super().__init__(visit, refusal=problem)
        say, maker = self.say, maker or _latest(visit)
        self.maker, self._is_reading = maker, False
        self._position = PositionForm(say, maker, self._attempt)
        words = WordsForm(say, maker, self._attempt)
        self._mine = maker.shelf and self.adopt(MyLessons(visit, maker.shelf, maker))
        self._pages: dict[str, Callable[[], list[Viewable]]] = {
            say("Position"): self._position.draw,
            say("Moves"): self._moves_page,
            say("Words"): words.draw,
            say("Lesson"): partial(words.lesson_page, visit.board),
            say("My lessons"): self._own_page,
        }
        tab = say("Moves") if maker.this_step.get("moves") else say("Position")
        tab = say("Words") if maker.this_step["text"] else tab
        self.tabs = styled(pn.widgets.RadioButtonGroup, options=list(self._pages), value=tab)
        look = {"language": say.code, "margin": 0, "clickable": range(SIZE)}
        self._view = self.adopt(BoardView(bare_table(maker.board), **look))
        self._view.on_click(self._press_space)
        self._steps = Picker(say("Step"), maker.go_to, classes="grow")
        self._order, self._actions, self._carrier = (
            Choices(css_classes=["nowrap"]),
            Choices(),
            Download(),
        )
        self._form, self._warning, self._verdict = (
            box(""),
            html(classes="pinned"),
            html(classes="flow"),
        )
        steps = box("inline", self._steps.widget, self._order)
        form = box(
            "panel", steps, self.tabs, self._form, self._verdict, self._actions, self._carrier
        )
        self.layout = box(
            "page",
            self.heading(say("Make a lesson"), self.link("course")),
            self._warning,
            box("columns", self._view, form),
        )

    def place(self) -> dict[str, Any]:
        return {"maker": self.maker}

    def _attempt(self, change: Callable[..., object], *arguments: object) -> None:
        with self.showing_refusal():
            change(*arguments)

    @follows("visit.pulse", on_init=False)
    def _follow_other_tabs(self) -> None:
        self.maker.follow()

    @follows("maker.step")
    def _name_the_step(self) -> None:
        self.publish(address={"maker": self.maker.draft_id, "step": str(self.maker.step + 1)})

    @follows("maker.data")
    def _read_draft(self) -> None:
        """One reading at a time, in the background, as a long lesson takes a while."""

        def use(reading: Lesson | DataError) -> None:
            self._is_reading = False
            if self.maker.data is data:
                self.publish(reading=reading)
            else:
                self._read_draft()

        if not self._is_reading:
            self._is_reading, data = True, self.maker.data
            self.compute(partial(_reading, data), use)

    @follows("tabs.value", "maker.revision")
    def _draw_form(self) -> None:
        if (parts := self._pages[self.tabs.value]()) != self._form.objects:
            self._form.objects = parts

    @follows("tabs.value", "maker.start", "maker.board")
    def _draw_board(self) -> None:
        maker, tab = self.maker, self.tabs.value
        game = maker.end if tab == self.say("Moves") else maker.start
        self._view.source = (
            still_table(Game.from_state(game.state)) if game else bare_table(maker.board)
        )
        self._view.highlight = (
            [self._position.position] if tab == self.say("Position") else self._lit
        )

    @follows("maker.data", "maker.step")
    def _draw_steps(self) -> None:
        say, maker, steps = self.say, self.maker, self.maker.data["steps"]
        labels = (f"{say.number(at + 1)}. {str(it['text'])[:40]}" for at, it in enumerate(steps))
        self._steps.show({label: at for at, label in enumerate(labels)}, maker.step)
        first = "" if maker.step else say("This is the first step.")
        last = "" if steps[maker.step + 1 :] else say("This is the last step.")
        tools: dict[str, tuple[str, Callable[[], None], str]] = {
            "up": (say("Move the step up"), partial(maker.move_step, -1), first),
            "down": (say("Move the step down"), partial(maker.move_step, 1), last),
            "delete": (say("Remove the step"), maker.remove_step, ""),
        }
        buttons = [
            Choice(
                label, partial(self._attempt, run), why_not, "icon-only", icon=icon, full_name=label
            )
            for icon, (label, run, why_not) in tools.items()
        ]
        self._order.offer(
            [*buttons, Choice(say("Add step"), partial(self._attempt, maker.add_step))]
        )

    @follows("refusal")
    def _draw_warning(self) -> None:
        set_html(self._warning, markup.text(self.say.reason(self.refusal), "banner warning"))

    @follows("reading", "maker.can_undo", "maker.step", "tabs.value")
    def _draw_verdict(self) -> None:
        say, maker, reading = self.say, self.maker, self.reading
        problem = (
            mistake_words(say, reading, maker.data["steps"])
            if isinstance(reading, DataError)
            else ""
        )
        verdict = markup.text(problem and say("To do: {what}", what=problem), "warning")
        if isinstance(reading, Lesson) and self.tabs.value == say("Words"):
            words = StepWords(say, step := reading.steps[min(maker.step, len(reading.steps) - 1)])
            texts = [
                words(step.text),
                words.question,
                words.right and f"✓ {markup.sentence(words.right)}",
                words.after,
            ]
            verdict = markup.text(" ".join(filter(None, texts)), "result")
        set_html(self._verdict, verdict)
        no_undo = "" if maker.can_undo else say("There is nothing to undo.")
        trial = partial(self.visit.go_by, partial(find_trial, self.visit, maker))
        self._actions.offer(
            [
                Choice(say("Undo"), partial(self._attempt, maker.undo), no_undo, repeats=True),
                Choice(say("Download as TOML"), partial(self._carrier.send, self._file)),
                Choice(say("Try it"), trial, style="primary"),
            ]
        )

    @property
    def _lit(self) -> list[int]:
        return [parse_whole(it) or 0 for it in self.maker.this_step.get("spotlight", ())]

    def _press_space(self, position: int) -> None:
        if self.tabs.value == self.say("Words"):
            lit = sorted({*self._lit} ^ {position})
            self._attempt(partial(self.maker.change_step, spotlight=lit))
        else:
            self.tabs.value = self.say("Position")
            self._position.pick(position)

    def _file(self) -> File:
        return file_name(str(self.maker.data["title"]), ".toml"), lesson_toml(self.maker.data)

    def _moves_page(self) -> list[Viewable]:
        say, maker = self.say, self.maker
        if not (maker.start and maker.end):
            return []
        state, written = maker.start.state, maker.this_step.get("moves", [])
        moves = [
            (state.players[it.seat].name, say(action_words(state, it))) for it in maker.end.history
        ]
        none = "" if written else say("There is nothing to undo.")
        buttons = [
            Choice(say("Play the moves"), self.link("record", maker=maker), style="primary"),
            Choice(say("Take back"), partial(self._attempt, maker.take_back), none, repeats=True),
        ]
        return [
            html(markup.render("moves", say, moves=moves, illegal=len(written) - len(moves))),
            Choices(buttons),
        ]

    def _own_page(self) -> list[Viewable]:
        visit = self.visit
        new = button(self.say("New lesson"), lambda: visit.go("maker", maker=maker_for(visit)))
        if not self._mine:
            return [new]
        self._mine.refresh()
        upload = lesson_upload(visit, lambda draft_id: visit.go_to({"maker": draft_id}))
        return [self._mine.layout, box("pair", new, upload)]
