"""Things that happened to the viewer. The game does not wait for these to be read."""

from monopoly_panel.engine import events
from monopoly_panel.text.log import DECK_NAMES, event_values, log_line, objection_words
from monopoly_panel.text.palette import SEAT_COLOURS
from monopoly_panel.ui.dialogs.deed import deed_card
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet


class Inbox:
    """The notices that one viewer has yet to read, each the number of a line in the log."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._unread: list[int] = []
        self._seen, self._rewinds = len(desk.table.log), desk.table.rewinds

    def next_sheet(self) -> Sheet | None:
        self._collect()
        if not self._unread:
            return None
        number = self._unread[0]
        title, body, tone = _contents(self._desk, self._desk.table.log[number])
        ok = Choice(
            self._desk.say("OK"), self._dismiss, "", "primary", stamp=str(number), hotkey="o"
        )
        return Sheet(title, body, [ok], on_escape=self._dismiss, stamp=str(number), tone=tone)

    def _collect(self) -> None:
        table = self._desk.table
        log, held = table.log, table.held
        if self._rewinds != table.rewinds:
            self._unread, self._seen, self._rewinds = [], len(log), table.rewinds
        for number in range(self._seen, len(log)):
            event = log[number]
            # If code or a time limit has moved the viewer on, the old news is stale.
            if isinstance(event, events.Rolled) and event.seat in held:
                self._unread.clear()
            if not held.isdisjoint(_concerned(event, log[number - 1] if number else None)):
                self._unread.append(number)
        self._seen = len(log)

    def _dismiss(self) -> None:
        self._unread[:1] = []
        self._desk.on_change()


def _concerned(event: events.Event, before: events.Event | None) -> tuple[int | None, ...]:
    """Whom an event is news to. What bots do among themselves never asks for a click."""
    match event:
        case events.Payment(reason="rent") if _ends_a_move(before):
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
    is_salary = isinstance(event, events.Payment) and event.reason == "salary"
    return is_salary or isinstance(event, events.Moved)


def _contents(desk: Desk, event: events.Event) -> tuple[str, str, str]:
    say, state = desk.say, desk.state
    if isinstance(event, events.Payment):
        assert event.payer is not None
        body = desk.body(
            deed=deed_card(desk, event.position or 0),
            lead=say("{payer} paid {payee}", **event_values(state, event)),
            amount=desk.money(event.amount),
            rows=[desk.cash_row(state.players[event.payer])],
        )
        return say("Rent Due!"), body, "red"

    assert isinstance(
        event, events.CardDrawn | events.Jailed | events.WentBankrupt | events.Objection
    )
    player, story = state.players[event.seat], log_line(say, state, event)
    picture, tone = desk.table.seats[event.seat].token, "red"
    lines = [": ".join(desk.cash_row(player))]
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
    colour = SEAT_COLOURS[event.seat]
    return (
        title,
        render("notice", say, picture=picture, colour=colour, story=story, lines=lines),
        tone,
    )
