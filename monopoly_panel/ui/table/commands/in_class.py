"""A lesson and a game in a class, where the teacher says what comes next."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.classes.learning import HELD
from monopoly_panel.models.pupil_table import PupilTable
from monopoly_panel.models.room_table import RoomTable
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.table.commands.base import Commands
from monopoly_panel.ui.table.commands.lesson import OF_STEP, LessonCommands
from monopoly_panel.ui.table.commands.room import RoomCommands
from monopoly_panel.ui.visit import Visit


class PupilCommands(LessonCommands):
    table: PupilTable

    @follows(*OF_STEP, "table.problem", "table.membership.held", "table.membership.syllabus")
    def draw_card(self) -> None:
        super().draw_card()

    def ways_out(self) -> list[Choice]:
        return []

    def menu_entries(self) -> list[Choice]:
        return [*self.covered_buttons(), *Commands.menu_entries(self)]

    def step_buttons(self) -> list[Choice]:
        say, table, membership = self.say, self.table, self.table.membership
        if membership.held is not None:
            wait = Choice(say("Wait for your teacher"), lambda: None, say(HELD), "quiet")
            return [wait] if table.solved else self.hint_button()
        go_to, stamp = partial(self.context.attempt, table.go_to), str(table.at)
        first = "" if table.at else say("This is the first step.")
        is_last = table.at + 1 == len(membership.syllabus.places)
        label = say("Finish") if is_last else say("Next")
        return [
            Choice(say("Back"), partial(go_to, table.step - 1), first, "quiet", stamp=stamp),
            *self.hint_button(),
            self.onward(label, partial(go_to, table.step + 1), stamp, repeats=False),
        ]


class ClassGameCommands(RoomCommands):
    """There is no chat, no leaving and no rematch."""

    def __init__(
        self,
        say: Language,
        table: RoomTable,
        visit: Visit,
        review: Callable[[], None],
        back: Callable[[], None] | None,
    ) -> None:
        """`back` is for a teacher who watches."""
        super().__init__(say, table, visit)
        self._review = Choice(say("Review"), review)
        self._ways = [Choice(say("Back to class"), back, icon="leave")] if back else []

    def tool_buttons(self) -> list[Choice]:
        return self._ways or Commands.tool_buttons(self)

    def menu_entries(self) -> list[Choice]:
        return Commands.menu_entries(self)

    def after_the_game(self) -> list[Choice]:
        return [self._review, *self._ways]
