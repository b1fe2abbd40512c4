"""An online game: inviting, leaving, muting, and the host's powers."""

from functools import cached_property, partial

from panel.viewable import Viewable

from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import intentions, setup
from monopoly_panel.rooms.claims import REFUSED, Claim, why_out
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.online.chat import mute_buttons
from monopoly_panel.ui.online.claims import (
    answer_buttons,
    request_number,
    request_rows,
    request_words,
)
from monopoly_panel.ui.online.invite import Links
from monopoly_panel.ui.online.members import HostPowers
from monopoly_panel.ui.online.room_rows import kept_until
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.absence import RoomPart


class SeatRequests(RoomPart):
    """Asks whoever may answer a request for a seat. A watcher can make one from the menu."""

    def __init__(self, context: DialogContext, online: RoomModel) -> None:
        super().__init__(context, online)
        self._asked = set[Claim]()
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


class RoomButtons(RoomPart):
    def __init__(self, context: DialogContext, online: RoomModel) -> None:
        super().__init__(context, online)
        self._powers = HostPowers(self.say, online, self._do)
        self._powers.param.watch(context.redraw, "asked")

    def tools(self) -> list[Choice]:
        return [Choice(self.say("Leave"), self._ask_to_leave, icon="leave")]

    def menu_fields(self) -> list[Viewable]:
        return [html(markup.text(kept_until(self.say, self._online.live.expires), "muted"))]

    def menu_buttons(self) -> list[Choice]:
        say, online, show = self.say, self._online, self.context.show
        people = Choice(say("Host's tools"), partial(show, self._hosts_dialog))
        return [
            Choice(say("Invite"), partial(show, self._invite_dialog)),
            *([people] if self._powers.buttons() else []),
            *mute_buttons(say, online),
            Choice(say("Leave Online Game?"), self._ask_to_leave),
        ]

    def _hosts_dialog(self, context: DialogContext) -> Sheet | None:
        rows = self._powers.buttons()
        return context.closable(self.say("Host's tools"), rows=rows, careful=True) if rows else None

    @cached_property
    def _invitation(self) -> Viewable:
        assert self.context.visit
        links, room = Links(self.context.visit), self._online.room
        share = links.share_buttons("room", room.code, room.name)
        return box("", html(links.invitation("room", room.code)), share)

    def _invite_dialog(self, context: DialogContext) -> Sheet:
        return context.closable(self.say("Invite"), form=self._invitation)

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
        if_closed = say(
            "If you only close the tab, the game waits for you. After a minute, the others may let"
            " a bot play until you are back."
        )
        if self._online.room.stands_in:
            if_closed = say("If you only close the tab, a bot plays until you are back.")
        body = context.body(
            lead=say(
                "A bot can play on with your seat. Or you can go bankrupt, and what you own goes"
                " back to the bank."
            ),
            note=say("Either way you cannot come back.") + " " + if_closed,
        )
        buttons = [
            Choice(say("Let a bot take over"), partial(self._do, intentions.leave, False)),
            Choice(
                say("Liquidate"),
                partial(self._do, intentions.leave, True),
                style="danger",
                note=say("(go bankrupt)"),
            ),
            Choice(say("Cancel"), context.dismiss, style="primary"),
        ]
        title = say("Leave Online Game?")
        return Sheet(title, body, buttons, on_escape=context.dismiss, tone="red")
