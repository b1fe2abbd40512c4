"""Things that happened to the viewer. The game does not wait for these to be read."""

from monopoly_panel.drawing.palette import SEAT_CSS
from monopoly_panel.engine import events
from monopoly_panel.engine.words import Reason
from monopoly_panel.models.model import Model, shown
from monopoly_panel.text.log import DECK_NAMES, event_values, log_line, objection_words
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import deed_card


class Inbox(Follower, Model):
    """The notices of one viewer."""

    unread: tuple[int, ...] = shown("Each is the number of a line in the log.", ())

    def __init__(self, context: DialogContext) -> None:
        super().__init__()
        self._context, self.table = context, context.table
        self._seen = 0

    @follows("table.rewinds")
    def _start_afresh(self) -> None:
        self._seen = len(self.table.all_events)
        self.publish(unread=())

    @follows("table.all_events")
    def _collect(self) -> None:
        log, held, unread = self.table.all_events, self.table.held, list(self.unread)
        for number in range(self._seen, len(log)):
            event = log[number]
            # If code or a time limit has moved the viewer on, the old news is stale.
            if isinstance(event, events.Rolled) and event.seat in held:
                unread.clear()
            if not held.isdisjoint(_concerned(event, log[number - 1] if number else None)):
                unread.append(number)
        self._seen = len(log)
        self.publish(unread=tuple(unread))

    def next_sheet(self) -> Sheet | None:
        if not self.unread:
            return None
        number = self.unread[0]
        title, body, tone = _contents(self._context, self.table.all_events[number])
        ok = Choice(
            self._context.say("OK"), self._dismiss, "", "primary", stamp=str(number), hotkey="o"
        )
        return Sheet(title, body, [ok], on_escape=self._dismiss, stamp=str(number), tone=tone)

    def _dismiss(self) -> None:
        self.publish(unread=self.unread[1:])


def _concerned(event: events.Event, before: events.Event | None) -> tuple[int | None, ...]:
    """Whom an event is news to. What bots do among themselves never asks for a click."""
    match event:
        case events.Payment(reason=Reason.RENT) if _ends_a_move(before):
            return (event.payer,)
        case events.CardDrawn(seat) | events.Jailed(seat):
            return (seat,)
        case events.WentBankrupt(seat, creditor):
            return (seat, creditor)
        case events.Objection() if isinstance(before, events.Trade):
            return (before.seat,)
    return ()


def _ends_a_move(event: events.Event | None) -> bool:
    """Rent that follows anything else was a debt, and has had its dialog."""
    is_salary = isinstance(event, events.Payment) and event.reason == Reason.SALARY
    return is_salary or isinstance(event, events.Moved)


def _contents(context: DialogContext, event: events.Event) -> tuple[str, str, str]:
    say, state = context.say, context.state
    if isinstance(event, events.Payment):
        assert event.payer is not None
        body = context.body(
            deed=deed_card(context, event.position or 0),
            lead=say("{payer} paid {payee}", **event_values(state, event)),
            amount=context.money(event.amount),
            rows=[context.cash_row(state.players[event.payer])],
        )
        return say("Rent Due!"), body, "red"

    assert isinstance(
        event, events.CardDrawn | events.Jailed | events.WentBankrupt | events.Objection
    )
    player, story = state.players[event.seat], log_line(say, state, event)
    picture, tone = context.table.seats[event.seat].token, "red"
    lines = [": ".join(context.cash_row(player))]
    if isinstance(event, events.CardDrawn):
        title, picture, tone = say(DECK_NAMES[event.deck]), event.deck, event.deck
        story = say.card(state.board, state.board.deck(event.deck)[event.index])
    elif isinstance(event, events.Jailed):
        title, picture = say("Go to Jail!"), "jail"
        lines = [say("Next turn: pay bail, use a jail card, or roll for doubles.")]
    elif isinstance(event, events.WentBankrupt):
        title = say("Player is Bankrupt!")
        lines = [say.value([state.board.spaces[position] for position in event.assets])]
    else:
        title, story, lines = (
            say("Offer declined"),
            f"“{objection_words(say, state, event)}”",
            [player.name],
        )
    colour = SEAT_CSS[event.seat]
    return (
        title,
        render("notice", say, picture=picture, colour=colour, story=story, lines=lines),
        tone,
    )
