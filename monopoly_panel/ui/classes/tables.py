"""A class's tables: a pupil's lesson, and a game."""

from contextlib import suppress
from functools import partial

import param
from param.parameters import NoNone

from monopoly_panel.background import in_turn
from monopoly_panel.classes import learning, tables
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.drivers.pupil import PupilDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.models.drivers.room import RoomDriver
from monopoly_panel.models.room import RoomModel
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.attendance import RESULTS, Attendance, go_to_class, load_role
from monopoly_panel.ui.components import Choice, Fragment
from monopoly_panel.ui.learn.closed import seen_under_learn
from monopoly_panel.ui.routes import Place
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.loading import review_of
from monopoly_panel.ui.table.parts.absence import RoomStatus, WhileAway
from monopoly_panel.ui.table.parts.lesson import LessonCard
from monopoly_panel.ui.table.parts.part import Buttons, Part
from monopoly_panel.ui.table.parts.turn import Ending, Turn, game_parts
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class PupilCard(LessonCard):
    """Its steps run through all of the class's lessons, unless the teacher holds them on one."""

    driver: PupilDriver

    def step_buttons(self) -> list[Choice]:
        say, driver, membership = self.say, self.driver, self.driver.membership
        if membership.held_step is not None:
            wait = Choice(say("Wait for your teacher"), lambda: None, say(learning.HELD), "quiet")
            return [wait] if driver.solved else self.hint_button()
        go_to, stamp = partial(self.context.attempt, driver.go_to), str(driver.class_step)
        is_first = "" if driver.class_step else say("This is the first step.")
        is_last = driver.class_step + 1 == len(membership.syllabus.places)
        label = say("Finish") if is_last else say("Next")
        return [
            Choice(say("Back"), partial(go_to, driver.step - 1), is_first, "quiet", stamp=stamp),
            *self.hint_button(),
            self.next_button(label, partial(go_to, driver.step + 1), stamp),
        ]


class PupilScreen(TableScreen):
    membership = param.ClassSelector(class_=ClassModel, allow_None=NoNone, doc="This screen's own.")

    def __init__(self, visit: Visit, loaded: ClassModel) -> None:
        self._attendance = Attendance(visit, loaded)
        membership = self._attendance.membership
        self.driver = PupilDriver(
            membership, visit.say.code, lambda: seen_under_learn(visit, membership.syllabus)
        )
        super().__init__(visit, self.driver, "with-card", membership=membership)
        self.follow(self._attendance)
        self.side.insert(-2, Fragment(self._name))
        self._light_spaces()
        self._arrive()

    def parts(self, context: DialogContext) -> list[Part]:
        results = partial(go_to_class, self.visit, self._attendance.membership, RESULTS)
        home = Buttons(context, menu=[Choice(self.say("My results"), results), self.home_button()])
        return [Turn(context), PupilCard(context, self.driver), home]

    @param.depends()
    def address(self) -> dict[str, str]:
        return self._attendance.address

    @param.depends("membership.held_step", watch=True)
    def _arrive(self) -> None:
        with suppress(RefusalError):
            self.membership.do(learning.arrive)

    @param.depends("membership.syllabus", watch=True)
    def _tell_of_changes(self) -> None:
        self.visit.tell(
            Message("Your teacher has changed the lessons. See My results in the menu.")
        )

    @param.depends("model.jump", watch=True)
    def _light_spaces(self) -> None:
        self.board.highlight = self.driver.this_step.spotlight

    @param.depends("membership.pupil_name")
    def _name(self) -> str:
        return markup.text(f"{self.membership.pupil_name} · {self.membership.title}", "muted")


class WatchedTurn(Turn):
    """For a teacher, who has nothing to build, mortgage or trade."""

    def tools(self) -> list[Choice]:
        return []


class ClassGameScreen(TableScreen):
    """A room without chat, leaving or a rematch."""

    membership = param.ClassSelector(class_=ClassModel, allow_None=NoNone, doc="This screen's own.")
    online = param.ClassSelector(
        class_=RoomModel, allow_None=NoNone, doc="The table's room, likewise."
    )

    def __init__(self, visit: Visit, loaded: ClassModel, online: RoomModel, view: str = "") -> None:
        """A teacher's `view` is the table's number."""
        self._attendance, self._view = Attendance(visit, loaded, view), view
        membership = self._attendance.membership
        super().__init__(visit, RoomDriver(online), membership=membership, online=online)
        self.follow(online)
        self.follow(self._attendance)
        self._claim_seat()

    def parts(self, context: DialogContext) -> list[Part]:
        back = [Choice(self.say("Back to class"), self._leave, icon="leave")] if self._view else []
        review = Choice(self.say("Review"), self._review)
        buttons = Buttons(context, back, [self.home_button()], results=[review, *back])
        game = [WatchedTurn(context), Ending(context)] if self._view else game_parts(context)
        return [*game, *(kind(context, self.online) for kind in (RoomStatus, WhileAway)), buttons]

    @param.depends()
    def address(self) -> dict[str, str]:
        return self._attendance.address

    @param.depends("membership.pupil_name", watch=True)
    def _claim_seat(self) -> None:
        if self.membership.pupil_name:
            commit, classroom = self.online.live.commit, self.membership.live.classroom
            self.controls.context.attempt(commit, tables.follow_class, classroom)

    @param.depends("online.why_gone", watch=True)
    def _leave(self) -> None:
        go_to_class(self.visit, self.membership)

    def _review(self) -> None:
        """They still attend, and so are called away when the class moves on."""
        visit, membership, view = self.visit, self.membership.copy(), self._view
        played = partial(OfflineGame, self.model.game.copy(), self.model.seats)
        arguments = {
            "source": self.address(),
            "back": partial(load_role, membership, view),
            "companion": lambda screen: screen.follow(Attendance(visit, membership, view)),
        }

        async def load_replay(progress: Progress) -> Place:
            driver = ReplayDriver(await in_turn(played, progress=progress))
            return Place("replay", {"driver": driver, **arguments})

        visit.go_to(partial(review_of, load_replay))
