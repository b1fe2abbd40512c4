"""The screen of a lesson."""

from typing import Any

from monopoly_panel.engine.board import Board
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.messages import Message
from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.models.tables import LessonLike
from monopoly_panel.ui.addresses import OWN
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.learn.course import note_step
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.screen import board_address
from monopoly_panel.ui.table.commands.lesson import LessonCommands
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class LessonScreen(TableScreen):
    table: LessonTable

    def __init__(
        self,
        visit: Visit,
        source: LessonLike,
        step: int | None = None,
        board: Board | None = None,
        back: Route | None = None,
    ) -> None:
        """With no step, it goes on from where the visitor's lesson is."""
        board = visit.board if isinstance(source, int) and source in LESSON_FILES else board
        table = visit.tables.for_lesson(source, board, visit.say, step)
        super().__init__(visit, LessonCommands(visit.say, table, visit, back))
        self._back = back
        self.layout.css_classes = [*self.layout.css_classes, "with-card"]
        if board and table.lesson.board != board:
            visit.tell(
                Message(
                    "This lesson cannot be played on {yours}, so it uses {board}.",
                    yours=visit.say.known(board.name),
                    board=visit.say.known(table.lesson.board.name),
                )
            )

    def place(self) -> dict[str, Any]:
        return {"step": None}

    @follows("table.lesson", "table.step")
    def _show_step(self) -> None:
        table = self.table
        place = {"lesson": str(table.number or OWN), "step": str(table.step + 1)}
        board = board_address(table.lesson.board) if table.number in LESSON_FILES else {}
        if self._back:
            place = {"maker": self._back.arguments["maker"].draft_id, "try": place["step"]}
        self.publish(address=place | board, stage=table.step)
        self.board.highlight = table.this_step.spotlight

    @follows("table.lesson", "table.step", "table.solved", "visit.key")
    def _note_progress(self) -> None:
        note_step(self.visit, self.table.number, self.table.step, self.table.solved)
