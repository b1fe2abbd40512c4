"""An offline game: Undo, Pause, the coach and Rematch."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from panel.viewable import Viewable

from monopoly_panel.coach.advice import Advice, advise, advise_on
from monopoly_panel.errors import SaveError
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.offline_table import OfflineTable
from monopoly_panel.storage.library import Library
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui.addresses import route_to_replay
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.download import Download
from monopoly_panel.ui.components.widgets import select, tick_box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.table.commands.base import OFFERED_ON, Commands
from monopoly_panel.ui.table.dialogs.coach import CoachDialog
from monopoly_panel.ui.table.dialogs.trade_form import TradeDialog
from monopoly_panel.ui.table.reviewing import find_review

_OF_TABLE = (
    "paused",
    "coach",
    "can_undo",
    "game_id",
    "unsaved",
    "earlier_game",
    "waits_for_choice",
)
COPIED = Message("This game has gone on elsewhere too. Both are kept, and this one is now a copy.")


class OfflineCommands(Commands):
    table: OfflineTable

    @follows(*OFFERED_ON, *(f"table.{name}" for name in _OF_TABLE))
    def offer(self) -> None:
        super().offer()

    @cached_property
    def speed_field(self) -> Viewable:
        table, speeds = self.table, {self.say(name): it for it, name in SPEED_NAMES.items()}
        field = select(self.say("Speed"), speeds, table.speed, partial(table.set, "speed"), "speed")
        self.follow(lambda: setattr(field, "value", table.speed), table.param.speed)
        return field

    @follows("table.copies", on_init=False)
    def _tell_of_copy(self) -> None:
        if self.table.copies and self.visit:
            self.visit.tell(COPIED)
        elif self.table.copies:
            self.context.publish(refusal=self.say(COPIED))

    def game_name(self) -> str:
        return str(self.table.game_id)

    def library(self) -> Library | None:
        return super().library() or self.table.library

    def trouble(self) -> str:
        choose = self.say("Continue your last game, or start a new one.")
        waiting = choose if self.table.waits_for_choice else ""
        return super().trouble() or self.say.reason(self.table.unsaved) or waiting

    def main_button(self) -> Choice | None:
        if self.table.problem:
            return Choice(self.say("Try again"), self.table.try_again, style="primary", key="main")
        if self.table.waits_for_choice:
            return Choice(self.say("New game"), self.table.begin, style="primary", key="main")
        if self.table.paused:
            resume = partial(self._pause, False)
            return Choice(self.say("Resume"), resume, style="primary", key="main")
        return super().main_button()

    def decision(self) -> Sheet | None:
        sheet = None if self.table.paused or self.table.problem else super().decision()
        if sheet and self.table.coach:
            return replace(sheet, buttons=[*sheet.buttons, self._ask_coach()])
        return sheet

    def tool_buttons(self) -> list[Choice]:
        say, table = self.say, self.table
        if table.earlier_game:
            more = [
                Choice(
                    say("Continue"),
                    self._continue,
                    icon="go_on",
                    full_name=say("Continue the last game"),
                )
            ]
        else:
            why_not = say.reason(table.why_not_undo())
            undo = partial(self.context.attempt, table.undo)
            more = [Choice(say("Undo"), undo, why_not, stamp=table.stamp, icon="undo", hotkey="z")]
            more = more * table.game.settings.undo + [self._ask_coach()] * table.coach
        return [*super().tool_buttons(), *more]

    async def _continue(self) -> None:
        try:
            await self.table.continue_earlier_game()
        except SaveError as error:
            self.context.publish(refusal=self.say.error(error))

    def _ask_coach(self) -> Choice:
        is_mine = self.table.waiting_on in self.table.held and not self.table.moving
        why_not = "" if is_mine else self.say("The coach advises when the decision is yours.")
        ask = partial(self._show_advice, advise)
        return Choice(self.say("Coach"), ask, why_not, icon="coach", hotkey="c")

    def help_with(self, form: TradeDialog) -> list[Choice]:
        def why_not() -> str:
            if (draft := form.draft()) is None:
                return self.say("Cash must be a whole number.")
            return self.say.reason(self.table.why_not(draft)) if draft.give or draft.take else ""

        def ask() -> None:
            # Read again, as the last tick of a box may have arrived together with the click.
            if not why_not():
                self._show_advice(partial(advise_on, draft=form.draft()))

        return [Choice(self.say("Coach"), ask, why_not(), icon="coach")] * self.table.coach

    def _show_advice(self, advise: Callable[[Game], Advice]) -> None:
        self.context.show(CoachDialog(self.context, advise))

    def menu_form(self) -> list[Viewable]:
        table = self.table
        coach = tick_box(self.say("Offer a coach"), table.coach, partial(table.set, "coach"))
        self.follow(lambda: setattr(coach, "value", [True] * table.coach), table.param.coach)
        save = Download(
            self.say("Download this game"), lambda: ("monopoly-game.json", table.offline.to_bytes())
        )
        # The app has room for the speed beside the board.
        return [*(super().menu_form() or [self.speed_field]), coach, save]

    def menu_entries(self) -> list[Choice]:
        return [Choice(self.say("Pause"), partial(self._pause, True)), *self._ways_out()]

    def after_the_game(self) -> list[Choice]:
        rematch = Choice(
            self.say("Rematch"), self.table.rematch, style="primary", stamp=self.table.stamp
        )
        return [rematch, *self._ways_out(Choice(self.say("Review"), self._review))]

    def _ways_out(self, *more: Choice) -> list[Choice]:
        if (visit := self.visit) is None:
            return []
        replay = Choice(self.say("Replay"), lambda: visit.go_by(self._to_replay()))
        return [*more, replay, *super().menu_entries()]

    def _to_replay(self) -> Route:
        return route_to_replay(self.table.offline, self.table.game_id)

    def _review(self) -> None:
        assert self.visit
        self.visit.go_by(partial(find_review, self._to_replay()))

    def _pause(self, paused: bool) -> None:
        self.context.dismiss_all()
        self.table.paused = paused
