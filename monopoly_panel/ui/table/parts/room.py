"""An online game: leaving, muting, and the host's powers."""

from functools import partial

from panel.viewable import Viewable

from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import intentions, setup
from monopoly_panel.rooms.claims import REFUSED, Claim, why_out
from monopoly_panel.rooms.live import Change
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.components.widgets import html
from monopoly_panel.ui.online.chat import mute_buttons
from monopoly_panel.ui.online.claims import (
    answer_buttons,
    request_number,
    request_rows,
    request_words,
)
from monopoly_panel.ui.online.room_rows import kept_until
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part


class RoomStatus(Part):
    """Says what the room is waiting for."""

    def __init__(self, context: DialogContext, online: RoomModel) -> None:
        super().__init__(context)
        self._online = online

    def warning(self) -> str:
        room = self._online.room
        if room.is_running and not room.is_attended:
            return self.say("The game is paused until a player returns.")
        if self.model.winner is None and self.context.driver.agreed & self.model.my_seats:
            return self.say("You have agreed to finish. The game goes on until the others do.")
        return ""


class SeatRequests(Part):
    """Asks whoever may answer a request for a seat. A watcher can make one from the menu."""

    def __init__(self, context: DialogContext, online: RoomModel) -> None:
        super().__init__(context)
        self._online, self._asked = online, set[Claim]()
        self._open_new_request()
        online.param.watch(self._open_new_request, ["claims", "my_claim"])
        online.param.watch(self._tell_if_refused, "my_claim")

    def tools(self) -> list[Choice]:
        show, name = partial(self.context.show, self._dialog), self.say("Seat request")
        tool = Choice(self.say("Seat"), show, icon="go_on", full_name=name)
        return [tool] * bool(self._online.claims)

    def menu_buttons(self) -> list[Choice]:
        online, context = self._online, self.context
        if online.room.seat_of(online.key) is not None:
            return []
        return [
            Choice(
                self.say("I am {player}", player=member.name),
                partial(self._ask, member.name),
                note=self.say("ask for the seat"),
            )
            for member in online.room.players
            if member.key and context.visit
        ]

    def warning(self) -> str:
        if claim := self._online.my_claim:
            asked = self.say("You have asked for a seat. Tell the others this number.")
            return f"{asked} {request_number(self.say, claim)}"
        return ""

    def _ask(self, name: str) -> None:
        self.context.dismiss_all()
        self.context.attempt(self._online.ask_for_seat, name, self.context.page.client)

    def _open_new_request(self, *_: object) -> None:
        """It opens over a decision, as the player who asks may be the one who must decide."""
        is_new, self._asked = bool({*self._online.claims} - self._asked), {*self._online.claims}
        if is_new:
            self.context.show(self._dialog)
        self.context.redraw()

    def _tell_if_refused(self, _: object) -> None:
        if self.context.visit and why_out(self._online.room.claims, self._online.key) == REFUSED:
            self.context.visit.tell(REFUSED)

    def _dialog(self, context: DialogContext) -> Sheet | None:
        say, online, title = self.say, self._online, self.say("Seat request")
        do = partial(context.attempt, online.do)
        if len(online.claims) > 1:
            body = context.body(warning=say("Several people are asking. Check the number first."))
            return context.closable(title, body, rows=request_rows(say, online, do), careful=True)
        if not online.claims:
            return None
        asked, check = request_words(say, online, claim := online.claims[0])
        body = context.body(lead=f"{asked} {check}", amount=say.number(claim.number))
        return context.closable(title, body, *answer_buttons(say, online, claim, do), careful=True)


class RoomButtons(Part):
    def __init__(self, context: DialogContext, online: RoomModel) -> None:
        super().__init__(context)
        self._online = online

    def tools(self) -> list[Choice]:
        return [Choice(self.say("Leave"), self._ask_to_leave, icon="leave")]

    def menu_fields(self) -> list[Viewable]:
        return [html(markup.text(kept_until(self.say, self._online.live.expires), "muted"))]

    def menu_buttons(self) -> list[Choice]:
        say, online = self.say, self._online
        kicks = [
            Choice(
                say("Kick {player}", player=member.name),
                partial(self._do, setup.kick, member.id),
                style="danger",
            )
            for member in online.room.spectators
            if online.is_host
        ]
        leave = Choice(say("Leave Online Game?"), self._ask_to_leave)
        return [*mute_buttons(say, online), *kicks, leave]

    def results_buttons(self) -> list[Choice]:
        why_not = self.say.reason(setup.not_host(self._online.room, self._online.key))
        return [Choice(self.say("Rematch"), partial(self._do, setup.rematch), why_not, "primary")]

    def _ask_to_leave(self) -> None:
        if self.context.me and self.model.winner is None:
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
        title = say("Leave Online Game?")
        return Sheet(title, body, buttons, on_escape=context.dismiss, tone="red")

    def _do(self, change: Change, *arguments: object) -> None:
        self.context.attempt(self._online.do, change, *arguments)
