"""The screen of a lesson."""

from functools import partial
from typing import Any

import param

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.lessons.courses import LESSON_FILES, sequel_of
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback
from monopoly_panel.models.drivers.reuse import LessonLike
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.ui.components import Choice
from monopoly_panel.ui.learn.closed import CLOSED, closed_lessons, note_handout
from monopoly_panel.ui.learn.courses import note_finished, note_step
from monopoly_panel.ui.learn.handout import handout_html
from monopoly_panel.ui.routes import OWN, Address, Place
from monopoly_panel.ui.screen import board_address
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.loading import start_game
from monopoly_panel.ui.table.parts.lesson import LessonCard
from monopoly_panel.ui.table.parts.part import Buttons, Part
from monopoly_panel.ui.table.parts.turn import Turn
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


async def load_lesson(visit: Visit, address: Address, progress: Progress) -> Place:
    step, opening = {"step": int(address.get("step", 1)) - 1}, visit.opening
    if address["lesson"] == OWN:
        return (
            Place("lesson", {**opening.arguments, **step}) if opening.route == "lesson" else opening
        )
    number = int(address["lesson"])
    is_known = number in LESSON_FILES or number in hosted_lessons() or number in visit.course
    return Place("lesson", {"source": number, **step}) if is_known else opening


class LessonScreen(TableScreen):
    def __init__(
        self,
        visit: Visit,
        source: LessonLike,
        step: int | None = None,
        board: Board | None = None,
        back: Place | None = None,
    ) -> None:
        """With no step, it goes on from where it is. `back` leads to the lesson maker."""
        number = source if isinstance(source, int) else 0
        board = visit.board if number in LESSON_FILES else board
        source = visit.course.get(number, source)
        self.driver = driver = visit.drivers.for_lesson(source, board, visit.say, step, number)
        self._back = back
        self._noted: tuple[int, int, bool] | None = None
        super().__init__(visit, driver, "with-card")
        self._show_spotlight()
        if board and driver.lesson.board != board:
            visit.tell(
                Message(
                    "This lesson cannot be played on {yours}, so it uses {board}.",
                    yours=visit.say.known(board.name),
                    board=visit.say.known(driver.lesson.board.name),
                )
            )

    def parts(self, context: DialogContext) -> list[Part]:
        say, leave = self.say, PlayOn(context, self._play_on)
        menu = [
            Choice(say("Download a handout"), self._download_handout),
            Choice(say("All lessons"), self.link("course")),
            self.home_button(),
        ]
        edit = Choice(say("Edit"), partial(self.visit.go_to, self._back or Place()), icon="leave")
        return [
            Turn(context),
            LessonCard(context, self.driver, self._finish),
            Buttons(context, tools=[edit]) if self._back else leave,
            Buttons(context, menu=menu),
        ]

    def arguments(self) -> dict[str, Any]:
        return {"step": None}

    @param.depends("model.step")
    def address(self) -> dict[str, str]:
        driver, step = self.driver, str(self.model.step + 1)
        if self._back:
            return {"maker": self._back.arguments["maker"].draft_id, "try": step}
        board = board_address(driver.lesson.board) if driver.number in LESSON_FILES else {}
        return {"lesson": str(driver.number or OWN), "step": step} | board

    @param.depends("model.step")
    def stage(self) -> str:
        return str(self.model.step)

    @param.depends("model.jump", watch=True)
    def _show_spotlight(self) -> None:
        self.board.highlight = self.driver.this_step.spotlight

    @param.depends("model.revision", watch=True, on_init=True)
    def poll(self) -> None:
        """A notebook's first lesson is on show before it is known whose progress this is."""
        if self.driver.number and self.driver.lesson.title in closed_lessons(self.visit):
            self.visit.go("course")
            self.visit.tell(CLOSED)
            return
        progress = self.driver.number, self.driver.step, self.driver.solved
        if self.visit.library and progress != self._noted:
            self._noted = progress
            note_step(self.visit, *progress)

    def _download_handout(self) -> None:
        driver = self.driver
        if driver.number:
            note_handout(self.visit, driver.number)
        make = partial(handout_html, self.say, {driver.number: driver.lesson})
        self.page.compute(make, lambda html: self.visit.download("handout.html", html.encode()))

    def _play_on(self) -> None:
        start_game(self.visit, self.driver.play_on())

    def _finish(self) -> None:
        note_finished(self.visit, self.driver.number)
        if self._back:
            self.visit.go_to(self._back)
        elif sequel := sequel_of(self.driver.number, self.visit.course):
            self.visit.go("lesson", source=sequel, step=0)
        else:
            self.visit.go("course")


class PlayOn(Part):
    def __init__(self, context: DialogContext, play_on: Callback) -> None:
        super().__init__(context)
        self._play_on = play_on

    def tools(self) -> list[Choice]:
        say, is_out = self.say, self.model.winner is not None or self.context.me is None
        why_not, full_name = say("The game is over.") if is_out else "", say("Play on from here")
        return [Choice(say("Play on"), self._play_on, why_not, full_name=full_name, icon="go_on")]
