"""A room that stops for a while: Pause, waiting for a player, and what they missed."""

from functools import partial

from monopoly_panel.engine.events import Event, Rolled
from monopoly_panel.messages import N_
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import absence
from monopoly_panel.rooms.live import Change
from monopoly_panel.text import summary
from monopoly_panel.text.log import log_line
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext, DialogMaker
from monopoly_panel.ui.table.parts.part import Part

MAX_CHOICES, MAX_NEWS = 6, 5
_FLOWS = {
    (True, True): N_("Rent that you paid"),
    (True, False): N_("Rent that you received"),
    (False, True): N_("All else that you paid"),
    (False, False): N_("All else that you received"),
}


class RoomPart(Part):
    def __init__(self, context: DialogContext, online: RoomModel) -> None:
        super().__init__(context)
        self._online = online

    def _do(self, change: Change, *arguments: object) -> None:
        self.context.attempt(self._online.do, change, *arguments)


class RoomStatus(RoomPart):
    """Says what the room is waiting for, and offers the way on."""

    def warning(self) -> str:
        say, room = self.say, self._online.room
        if not room.is_running:
            return ""
        if room.is_paused and room.paused_by:
            return say(
                "{player} has paused the game. Any player can resume it.", player=room.paused_by
            )
        if room.is_paused:
            return say("Nobody was playing, so the game has paused. Any player can resume it.")
        if not room.is_attended:
            return say("The game is paused until a player returns.")
        if room.awaited:
            host = room.host_member
            then = say("After a minute, any player can let a bot play.")
            if host and host.is_here:
                then = say("After a minute, {player} can let a bot play.", player=host.name)
            return say("Waiting for {player}, who is away.", player=room.awaited.name) + " " + then
        if self.context.driver.agreed & self.model.my_seats:
            return say("You have agreed to finish. The game goes on until the others do.")
        return ""

    def hides_decision(self) -> bool:
        return self._online.room.is_paused

    def main_button(self) -> Choice | None:
        room, key = self._online.room, self._online.key
        if room.is_paused and room.is_running:
            why_not = self.say.reason(absence.cannot_pause(room, key))
            resume = partial(self._do, absence.resume)
            return Choice(self.say("Resume"), resume, why_not, "primary", key="main")
        return next(iter(self._stand_in_button(key="main", style="primary")), None)

    def decision_buttons(self) -> list[Choice]:
        return self._stand_in_button()

    def _stand_in_button(self, key: str = "", style: str = "") -> list[Choice]:
        online = self._online
        if (absent := online.room.awaited) is None or not self.model.my_seats:
            return []
        why_not = absence.cannot_let_bot_play(online.room, online.live.clock.now(), online.key)
        run, label = partial(self._do, absence.let_bot_play, absent.id), self.say("Let a bot play")
        return [Choice(label, run, self.say.reason(why_not), style, key, stamp=str(absent.id))]

    def menu_buttons(self) -> list[Choice]:
        room = self._online.room
        if room.is_paused or absence.cannot_pause(room, self._online.key):
            return []
        return [Choice(self.say("Pause"), self._pause)]

    def _pause(self) -> None:
        self.context.dismiss_all()
        self._do(absence.pause)


class WhileAway(RoomPart):
    """Tells a player who is back, or who let the time run out, what they missed."""

    def due_dialog(self) -> DialogMaker | None:
        me = self._online.me
        if me is None or me.missed_from is None or not me.is_here:
            return None
        if self._dialog(self.context):
            return self._dialog
        self.context.page.run(partial(self._do, absence.catch_up))
        return None

    def _dialog(self, context: DialogContext) -> Sheet | None:
        say, online, state = self.say, self._online, context.state
        me, seat = online.me, online.room.seat_of(online.key)
        if me is None or me.missed_from is None or seat is None:
            return None
        happened, for_me = online.live.since(me.missed_from, seat)
        chosen = [event for event in for_me if summary.is_choice(seat, event)]
        others = [event for event in happened if all(event is not own for own in chosen)]
        news = summary.most_telling(seat, others, MAX_NEWS)
        rolls = sum(isinstance(event, Rolled) for event in for_me)
        flow = summary.cash_flow(seat, happened)
        if not (chosen or news or rolls or flow.total()):
            return None

        def lines(listed: list[Event]) -> list[str]:
            return [log_line(say, state, event) for event in listed]

        cash = state.players[seat].cash
        gained = sum(-amount if paid else amount for (_, paid), amount in flow.items())
        sums = [
            (say(name), context.money(flow[kind])) for kind, name in _FLOWS.items() if flow[kind]
        ]
        body = render(
            "while_away",
            say,
            rolls=rolls,
            chosen=lines(chosen[-MAX_CHOICES:]),
            more=max(0, len(chosen) - MAX_CHOICES),
            news=lines(news),
            sums=sums,
            before=context.money(cash - gained),
            now=context.money(cash),
        )
        done = partial(self._do, absence.catch_up)
        ok = Choice(say("OK"), done, style="primary", hotkey="o")
        return Sheet(say("While you were away"), body, [ok], on_escape=done)
