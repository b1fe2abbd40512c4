"""Make a lesson."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import param
from markupsafe import Markup
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.engine.board import ASSETS, SIZE, Board
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.formats.boards import load_board
from monopoly_panel.game import Game
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.messages import Message
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.lesson_drafts import own_lessons
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.text.mistakes import mistake_in
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import Picker, box, button, html
from monopoly_panel.ui.maker.drafts import (
    CORRECTING,
    download_draft,
    draft_file,
    lesson_or_mistake,
    lesson_upload,
    load_trial,
    maker_for,
)
from monopoly_panel.ui.maker.my_lessons import MyLessons
from monopoly_panel.ui.maker.position_form import PositionForm
from monopoly_panel.ui.maker.tab import MakerTab
from monopoly_panel.ui.maker.words_form import LessonForm, WordsForm
from monopoly_panel.ui.routes import Address, Place
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.tabs import Tabs
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.visit import Visit


async def load_draft(visit: Visit, address: Address, progress: Progress) -> Place:
    try:
        maker = maker_for(visit, address["maker"])
    except RefusalError as error:
        return Place("maker", {"problem": error.told})
    maker.go_to(int(address.get("try") or address.get("record") or address.get("step", "1")) - 1)
    if "try" in address:
        return await load_trial(visit, maker, maker.step, progress)
    return Place("record" if "record" in address and maker.end else "maker", {"maker": maker})


def _latest_draft(visit: Visit) -> LessonMaker:
    drafts = own_lessons(visit.library.lessons if visit.library else None)
    with suppress(RefusalError):
        return maker_for(visit, next((draft.id for draft in drafts if not draft.is_damaged), ""))
    return maker_for(visit)


class MovesTab(MakerTab):
    def __panel__(self) -> Viewable:
        has_start = self.maker.param.start.rx.is_not(None)
        return box("", html(self._moves), Choices(self._buttons), visible=has_start)

    @param.depends("maker.revision")
    def _moves(self) -> str:
        say, maker = self.say, self.maker
        if not (maker.start and maker.end):
            return ""
        state, written = maker.start.state, maker.this_step.get("moves", [])
        moves = [
            (state.players[move.seat].name, say(action_words(state, move)))
            for move in maker.end.history
        ]
        return markup.render("moves", say, moves=moves, illegal=len(written) - len(moves))

    @param.depends("maker.revision")
    def _buttons(self) -> list[Choice]:
        say, maker = self.say, self.maker
        no_moves = "" if maker.this_step.get("moves") else say("There is nothing to undo.")
        return [
            Choice(say("Play the moves"), self.screen.link("record", maker=maker), style="primary"),
            Choice(say("Take back"), self.action(maker.take_back), no_moves, repeats=True),
        ]


class MyLessonsTab(MakerTab):
    def __init__(self, screen: Screen, maker: LessonMaker) -> None:
        super().__init__(screen, maker)
        lessons = maker.document.items
        self._list = lessons and MyLessons(self.visit, lessons, maker)

    def __panel__(self) -> Viewable:
        visit = self.visit
        new = button(self.say("New lesson"), lambda: visit.go("maker", maker=maker_for(visit)))
        if not self._list:
            return new
        upload = lesson_upload(visit, lambda draft_id: visit.go_to_address({"maker": draft_id}))
        return box("", self._list, box("pair", new, upload))

    def poll(self) -> None:
        if self._list:
            self._list.poll()


class MakerScreen(Screen):
    maker = param.ClassSelector(class_=LessonMaker, allow_None=NoNone, doc="The lesson's model.")
    tabs = param.ClassSelector(class_=Tabs, allow_None=NoNone, doc="The forms beside the board.")
    position_form = param.ClassSelector(class_=PositionForm, allow_None=NoNone, doc="One of them.")
    lesson = param.ClassSelector(
        class_=(Lesson, DataError), doc="The draft as it was last read, or its first mistake."
    )

    def __init__(
        self,
        visit: Visit,
        maker: LessonMaker | None = None,
        problem: Message | None = None,
        is_downloading: bool = False,
    ) -> None:
        """With no maker, it opens the last one. `is_downloading`: a mistake has stopped that."""
        self._is_downloading = is_downloading
        maker = maker.copy() if maker else _latest_draft(visit)
        super().__init__(visit, maker=maker, refusal=problem)
        say, self.position_form = self.say, PositionForm(self, maker)
        self._moves_tab, self._words_form = MovesTab(self, maker), WordsForm(self, maker)
        self.tabs = Tabs(
            {
                say("Position"): self.position_form,
                say("Moves"): self._moves_tab,
                say("Words"): self._words_form,
                say("Lesson"): LessonForm(self, maker),
                say("My lessons"): MyLessonsTab(self, maker),
            }
        )
        if maker.this_step["text"]:
            self.tabs.select(self._words_form)
        elif maker.this_step.get("moves"):
            self.tabs.select(self._moves_tab)
        self._is_reading = False
        self._read_draft()

    def __panel__(self) -> Viewable:
        board = BoardView(
            self._game,
            in_app=True,
            language=self.say.code,
            clickable=range(SIZE),
            highlight=self._highlight,
        )
        board.on_click(self._press_space)
        steps = Picker(self.say("Step"), self.maker.go_to, offered=self._steps, classes="grow")
        form = box(
            "panel",
            box("inline", steps, Choices(self._step_buttons, "nowrap")),
            self.tabs,
            html(self._preview, "flow"),
            Choices(self._buttons),
        )
        return box(
            "page",
            self._heading(),
            self.banner(self.param.refusal),
            box("columns", board, form),
        )

    def _heading(self) -> Viewable:
        say, code = self.say, self.visit.recalled(CORRECTING).removeprefix(self.maker.draft_id)
        if not code.startswith(" "):
            return self.heading(say("Make a lesson"), self.link("course"))
        back = partial(self.visit.go_to_address, {"class": code.strip()})
        return self.heading(say("Correct a lesson"), back, say("Back to class"))

    @param.depends("maker.step", "maker.document_id")
    def address(self) -> dict[str, str]:
        return {"maker": self.maker.draft_id, "step": str(self.maker.step + 1)}

    def arguments(self) -> dict[str, Any]:
        return {"maker": self.maker}

    def poll(self) -> None:
        self.maker.sync()
        self.tabs.section.poll()

    @param.depends("maker.news", watch=True)
    def _tell_news(self) -> None:
        self.visit.tell(self.maker.news[1] if self.maker.news else None)

    @param.depends("maker.data", watch=True)
    def _read_draft(self) -> None:
        """One reading at a time, in the background, as a long lesson takes a while."""

        def finish(lesson: Lesson | DataError) -> None:
            self._is_reading = False
            if self.maker.data is data:
                if isinstance(self.lesson, DataError) and self.refusal == mistake_in(self.lesson):
                    self.refusal = None  # she is mending it
                self.lesson = lesson
            else:
                self._read_draft()

        if not self._is_reading:
            self._is_reading, data = True, self.maker.data
            self.page.compute(partial(lesson_or_mistake, data), finish)

    @param.depends("tabs.label", "maker.start", "maker.board")
    def _game(self) -> Game | Board:
        match = self.maker.end if self.tabs.section is self._moves_tab else self.maker.start
        return Game.from_state(match.state) if match else self.maker.board

    @property
    def _spotlight(self) -> list[int]:
        board, typed = load_board(self.maker.board), self.maker.this_step.get("spotlight", ())
        return [board[space].position for space in typed if space in board]

    @param.depends("tabs.label", "maker.revision", "position_form.position")
    def _highlight(self) -> list[int]:
        form = self.position_form
        return [form.position] if self.tabs.section is form else self._spotlight

    def _press_space(self, position: int) -> None:
        if self.tabs.section is self._words_form:
            spotlight = sorted({*self._spotlight} ^ {position})
            self.attempt(partial(self.maker.change_step, spotlight=spotlight))
            return
        if position in ASSETS:
            self.position_form.position = position
        self.tabs.select(self.position_form)

    @param.depends("maker.data", "maker.step")
    def _steps(self) -> tuple[dict[str, int], int]:
        options = {
            f"{self.say.number(index + 1)}. {str(step['text'])[:40]}": index
            for index, step in enumerate(self.maker.data["steps"])
        }
        return options, self.maker.step

    @param.depends("maker.revision")
    def _step_buttons(self) -> list[Choice]:
        def tool(icon: str, label: str, change: Callable[[], None], why_not: str = "") -> Choice:
            run = partial(self.attempt, change)
            return Choice(label, run, why_not, "icon-only", icon=icon, full_name=label)

        say, maker = self.say, self.maker
        is_first = "" if maker.step else say("This is the first step.")
        is_last = "" if maker.data["steps"][maker.step + 1 :] else say("This is the last step.")
        return [
            tool("up", say("Move the step up"), partial(maker.move_step, -1), is_first),
            tool("down", say("Move the step down"), partial(maker.move_step, 1), is_last),
            tool("delete", say("Remove the step"), maker.remove_step),
            Choice(say("Add step"), partial(self.attempt, maker.add_step)),
        ]

    @param.depends("lesson", "maker.step", "tabs.label")
    def _preview(self) -> str:
        """What is still to do, or the step's words as the learner will read them."""
        say, lesson = self.say, self.lesson
        if isinstance(lesson, DataError):
            return markup.text(say("To do: {what}", what=mistake_in(lesson)), "warning")
        if lesson is None or self.tabs.section is not self._words_form:
            return ""
        words = StepWords(say, step := lesson.steps[: self.maker.step + 1][-1], formatted=True)
        right = words.right and f"✓ {markup.sentence(words.right)}"
        texts = words(step.text), words.question, right, words.after
        return markup.text(Markup(" ").join(filter(None, texts)), "result words", "div")

    @param.depends("maker.can_undo", "maker.step", "lesson")
    def _buttons(self) -> list[Choice]:
        say, maker, visit = self.say, self.maker, self.visit

        def try_from(step: int) -> None:
            visit.go_to(partial(load_trial, visit, maker, step))

        no_undo = "" if maker.can_undo else say("There is nothing to undo.")
        download = Choice(say("Download as TOML"), partial(download_draft, visit, maker))
        if self._is_downloading and isinstance(self.lesson, DataError):
            label = say("Download it with the mistake")
            download = Choice(label, lambda: visit.download(*draft_file(maker.data)))
        return [
            Choice(say("Undo"), partial(self.attempt, maker.undo), no_undo, repeats=True),
            download,
            *[Choice(say("Try this step"), partial(try_from, maker.step))] * bool(maker.step),
            Choice(say("Try it"), partial(try_from, 0), style="primary"),
        ]
