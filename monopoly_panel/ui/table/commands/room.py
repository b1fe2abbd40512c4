"""An online game: leaving, muting, and the host's powers."""

from functools import partial

from monopoly_panel.models.room_table import RoomTable
from monopoly_panel.rooms import intentions, setup
from monopoly_panel.rooms.live import Change
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.online.chat import mute_buttons
from monopoly_panel.ui.table.commands.base import OFFERED_ON, Commands
from monopoly_panel.ui.table.dialogs.context import DialogContext

_OF_ROOM = ("members", "is_host", "is_paused", "muted")


class RoomCommands(Commands):
    table: RoomTable

    @follows(*OFFERED_ON, *(f"table.online.{name}" for name in _OF_ROOM))
    def offer(self) -> None:
        super().offer()

    def game_name(self) -> str:
        return f"{self.table.online.room.code} {self.table.online.game_number}"

    def trouble(self) -> str:
        paused = self.say("The game is paused until a player returns.")
        is_waiting = self.table.winner is None and self.table.agreed & self.table.held
        waiting = self.say("You have agreed to finish. The game goes on until the others do.")
        return (
            super().trouble() or paused * self.table.online.is_paused or waiting * bool(is_waiting)
        )

    def tool_buttons(self) -> list[Choice]:
        return [
            *super().tool_buttons(),
            Choice(self.say("Leave"), self._ask_to_leave, icon="leave"),
        ]

    def menu_entries(self) -> list[Choice]:
        say, online = self.say, self.table.online
        kicks = [
            Choice(
                say("Kick {player}", player=it.name),
                partial(self._do, setup.kick, it.id),
                style="danger",
            )
            for it in online.room.spectators
            if online.is_host
        ]
        leave = Choice(say("Leave Online Game?"), self._ask_to_leave)
        return [*mute_buttons(say, online), *kicks, leave]

    def after_the_game(self) -> list[Choice]:
        online = self.table.online
        why_not = self.say.reason(setup.not_host(online.room, online.key))
        replay = {"room": online.room.code, "move": "0"}
        rematch = Choice(self.say("Rematch"), partial(self._do, setup.rematch), why_not, "primary")
        if (visit := self.visit) is None:
            return [rematch]
        return [
            rematch,
            Choice(self.say("Review"), partial(visit.go_to, replay | {"review": "1"})),
            Choice(self.say("Replay"), partial(visit.go_to, replay)),
        ]

    def _ask_to_leave(self) -> None:
        if self.context.me and self.table.winner is None:
            self.context.show(self._leave_dialog)
        else:
            self._do(intentions.leave)

    def _leave_dialog(self, context: DialogContext) -> Sheet:
        say = self.say
        body = context.body(
            lead=say(
                "A bot can play on with your seat. Or liquidate it: you go bankrupt, and your"
                " assets are released."
            ),
            note=say(
                "Either way you cannot come back. If you only close the tab, your seat waits for"
                " you."
            ),
        )
        buttons = [
            Choice(say("Let a bot take over"), partial(self._do, intentions.leave, False)),
            Choice(say("Liquidate"), partial(self._do, intentions.leave, True), style="danger"),
            Choice(say("Cancel"), context.dismiss, style="primary"),
        ]
        return Sheet(
            say("Leave Online Game?"), body, buttons, on_escape=context.dismiss, tone="red"
        )

    def _do(self, change: Change, *arguments: object) -> None:
        self.context.attempt(self.table.online.do, change, *arguments)
