"""The table of an online game."""

from functools import partial

from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.models.room import RoomModel
from monopoly_panel.models.room_table import RoomTable
from monopoly_panel.rooms import lobby, play
from monopoly_panel.rooms.live import Change
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.parts.chat import Chat
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet
from monopoly_panel.ui.screens.table import TableScreen
from monopoly_panel.ui.visit import Visit


class RoomTableScreen(TableScreen):
    table: RoomTable

    def __init__(self, visit: Visit, online: RoomModel) -> None:
        super().__init__(visit, RoomTable(online))
        self.online = online
        self._chat = Chat(self.say, online, self.request_refresh)
        self.side.append(self._chat.layout)
        # On a busy server, building this in mid-game would delay every other room.
        self._dialog.prepare()

    @property
    def address(self) -> dict[str, str]:
        return {"room": self.online.room.code}

    def refresh(self) -> None:
        if self.online.why_gone or not self.table.is_current:
            self.visit.go("room", online=self.online)
            return
        super().refresh()
        self._chat.refresh()

    def banner(self) -> str:
        paused = self.online.room.is_running and not self.online.room.is_attended
        return super().banner() or (
            self.say("The game is paused until a player returns.") if paused else ""
        )

    def more_tools(self) -> list[Choice]:
        return [Choice(self.say("Leave"), self._ask_to_leave, icon="leave")]

    def menu_entries(self) -> list[Choice]:
        kicks = [
            Choice(
                self.say("Kick {player}", player=it.name),
                partial(self._do, lobby.kick, it.id),
                style="danger",
            )
            for it in self.online.room.spectators
            if self.online.is_host
        ]
        return [
            *self._chat.mute_buttons(),
            *kicks,
            Choice(self.say("Leave Online Game?"), self._ask_to_leave),
        ]

    def after_the_game(self) -> list[Choice]:
        why_not = self.say.reason(lobby.not_host(self.online.room, self.online.key))
        return [
            Choice(self.say("Rematch"), partial(self._do, lobby.rematch), why_not, "primary"),
            self.replay_button(self.address),
        ]

    def _ask_to_leave(self) -> None:
        if self.desk.me and self.online.room.is_running:
            self.desk.open(self._leave_dialog)
        else:
            self._do(play.leave)

    def _leave_dialog(self, desk: Desk) -> Sheet:
        say = self.say
        body = desk.body(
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
            Choice(say("Let a bot take over"), partial(self._do, play.leave, False)),
            Choice(say("Liquidate"), partial(self._do, play.leave, True), style="danger"),
            Choice(say("Cancel"), desk.close, style="primary"),
        ]
        return Sheet(say("Leave Online Game?"), body, buttons, on_escape=desk.close, tone="red")

    def _do(self, change: Change, *arguments: object) -> None:
        try:
            self.online.do(change, *arguments)
        except RefusalError as error:
            self.desk.refusal = self.say.error(error)
            self.request_refresh()
