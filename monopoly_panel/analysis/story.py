"""A finished game, looked back on: net worth over time, turning points and awards."""

from collections import Counter
from dataclasses import dataclass, field

from monopoly_panel.engine import events
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Reason, Stage
from monopoly_panel.errors import IllegalAction
from monopoly_panel.messages import N_, Message

_AWARDS = {
    "landlord": N_("Zamindar: {player} collected {amount} in rent"),
    "guest": N_("Honoured guest: {player} paid {amount} in rent"),
    "builder": N_("Master builder: {player} spent {amount} on buildings"),
    "jailbird": N_("Jailbird: {player} had the most trips to jail ({count})"),
}


@dataclass
class Story:
    turns: list[int] = field(default_factory=list)
    worth: list[list[int]] = field(default_factory=list)  # at each of those turns, by seat
    turning_points: list[tuple[int, events.Event]] = field(
        default_factory=list
    )  # with their rounds
    awards: list[Message] = field(default_factory=list)


def story_of(game: Match) -> Story:
    """As far as today's rules can play the history again."""
    story, timeline = Story(), list[tuple[int, events.Event]]()

    def note_worth(now: Match) -> None:
        story.turns.append(now.state.turns + (now.winner is not None))
        story.worth.append([now.net_worth(player.seat) for player in now.players])

    note_worth(game.rewound(0))
    try:
        for now, happened in game.replay():
            timeline += [(now.state.round, event) for event in happened]
            if now.state.turns != story.turns[-1] or now.winner is not None:
                note_worth(now)
    except IllegalAction:
        return Story()
    story.turning_points = _turning_points(timeline)
    story.awards = _awards(game.state, [event for _, event in timeline])
    return story


def _turning_points(timeline: list[tuple[int, events.Event]]) -> list[tuple[int, events.Event]]:
    """The first house, the largest trade, the two highest rents, and each bankruptcy."""
    numbered = [(at, event) for at, (_, event) in enumerate(timeline)]
    payments = [(at, it) for at, it in numbered if isinstance(it, events.Payment)]
    rents = sorted((it.amount, at) for at, it in payments if it.reason == Reason.RENT)
    trades = sorted(
        (len(it.give.assets + it.take.assets), it.give.cash + it.take.cash, at)
        for at, it in numbered
        if isinstance(it, events.Trade) and it.stage == Stage.ACCEPTED
    )
    chosen = [at for at, it in payments if it.reason == Reason.BUILD][:1]
    chosen += [ranked[-1] for ranked in (*rents[-2:], *trades[-1:])]
    chosen += [at for at, it in numbered if isinstance(it, events.WentBankrupt)]
    return [timeline[at] for at in sorted(chosen)]


def _awards(state: State, happened: list[events.Event]) -> list[Message]:
    scores = {name: Counter[int | None]() for name in _AWARDS}
    for event in happened:
        match event:
            case events.Payment(payer, payee, amount, Reason.RENT):
                scores["landlord"][payee] += amount
                scores["guest"][payer] += amount
            case events.Payment(payer, _, amount, Reason.BUILD):
                scores["builder"][payer] += amount
            case events.Jailed(seat):
                scores["jailbird"][seat] += 1
    return [
        Message(
            _AWARDS[name],
            player=state.players[seat or 0].name,
            amount=state.board.money(best),
            count=best,
        )
        for name, score in scores.items()
        for seat, best in score.most_common(1)
    ]
