"""Things that happened to the viewer. The game does not wait for these to be read."""

from dataclasses import replace

import param
from param.parameters import NoNone

from monopoly_panel.bots.trade.objections import offer_meeting
from monopoly_panel.drawing.palette import SEAT_CSS
from monopoly_panel.engine import events
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.words import Reason, Verb
from monopoly_panel.models.base import Model
from monopoly_panel.models.game import GameModel
from monopoly_panel.text.log import event_values, log_line, objection_words
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import deed_card

MAX_PASSING = 3


class Inbox(Model):
    """The notices of one viewer."""

    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="The game.")
    unread = param.List(item_type=int, doc="Each is the number of a line in the log.")
    passing = param.String(doc="The HTML of the last move's notices that need no click.")

    def __init__(self, context: DialogContext) -> None:
        super().__init__(model=context.model)
        self._context = context
        self._jump, self._seen = self.model.jump, len(self.model.all_events)
        self._to_pass: list[int] = []

    @param.depends("model.all_events", "model.jump", "model.moving", watch=True)
    def _collect(self) -> None:
        model, log, unread = self.model, self.model.all_events, list(self.unread)
        if self._jump != model.jump:
            self._jump, self._seen, self._to_pass, self.passing, unread = (
                model.jump,
                len(log),
                [],
                "",
                [],
            )
        for number in range(self._seen, len(log)):
            event, before = log[number], log[number - 1] if number else None
            # If code or a time limit has moved the viewer on, the old news is stale.
            if isinstance(event, events.Rolled) and event.seat in model.my_seats:
                unread.clear()
            if seats := model.my_seats.intersection(_concerned(event, before)):
                (self._to_pass if self._needs_no_click(event, seats) else unread).append(number)
        self._seen, self.unread = len(log), unread
        if self._to_pass and not model.moving:
            say, numbers, self._to_pass = self._context.say, self._to_pass[-MAX_PASSING:], []
            lines = [log_line(say, model.state, log[number]) for number in numbers]
            self.passing = render("passing", say, lines=lines, number=numbers[-1])

    def _needs_no_click(self, event: events.Event, seats: frozenset[int]) -> bool:
        """A bot's terms wait for an answer. One's own bankruptcy is no news."""
        if isinstance(event, events.WentBankrupt) and self.model.my_seats == {event.seat}:
            return True
        auto_play, players = self._context.auto_play, self.model.state.players
        is_quiet = all(auto_play.of(players[seat].name).quiet_notices for seat in seats)
        return is_quiet and not isinstance(event, events.Objection)

    def next_sheet(self) -> Sheet | None:
        if not self.unread:
            return None
        number = self.unread[0]
        title, body, tone = _contents(self._context, self.model.all_events[number])
        ok = Choice(
            self._context.say("OK"), self._dismiss, "", "primary", stamp=str(number), hotkey="o"
        )
        buttons = [*self._meeting_terms(number), ok]
        return Sheet(title, body, buttons, on_escape=self._dismiss, stamp=str(number), tone=tone)

    def _meeting_terms(self, number: int) -> list[Choice]:
        """The button that offers what a bot has just asked for."""
        context, log = self._context, self.model.all_events
        trade, objection = log[number - 1], log[number]
        if not (isinstance(objection, events.Objection) and isinstance(trade, events.Trade)):
            return []
        declined = Action(trade.seat, Verb.OFFER, to=trade.to, give=trade.give, take=trade.take)
        if (offer := offer_meeting(declined, objection)) is None:
            return []
        button = context.move(context.say("Make that offer"), offer)

        def send() -> None:
            self._dismiss()
            button.run()

        return [replace(button, run=send)]

    def _dismiss(self) -> None:
        self.unread = self.unread[1:]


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
    picture, tone = context.model.seats[event.seat].token, "red"
    lines = [": ".join(context.cash_row(player))]
    if isinstance(event, events.CardDrawn):
        title, picture, tone = say.value(state.board.names[event.deck]), event.deck, event.deck
        story = say.card(state.board, state.board.deck(event.deck)[event.index])
    elif isinstance(event, events.Jailed):
        title, picture = say("{place}!", place=state.board.names["go_to_jail"]), "jail"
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
