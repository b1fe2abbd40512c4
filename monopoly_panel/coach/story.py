"""A summary of a finished game: net worth over time, turning points and awards."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from monopoly_panel.background import giving_way
from monopoly_panel.engine import events
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.state import MAX_PLAYERS, State
from monopoly_panel.engine.timeline import Progress, unwatched
from monopoly_panel.engine.words import Reason, Stage
from monopoly_panel.errors import IllegalAction
from monopoly_panel.messages import N_, Message

MAX_POINTS = 300  # on each line of the chart
Moment = tuple[int, events.Event]  # an event, with its round
_AWARDS = {
    "landlord": N_("Zamindar: {player} collected {amount} in rent"),
    "guest": N_("Honoured guest: {player} paid {amount} in rent"),
    "builder": N_("Master builder: {player} spent {amount} on buildings"),
    "jailbird": N_("Jailbird: {player} had the most trips {to_jail} ({count})"),
}


@dataclass
class Story:
    rounds: list[int] = field(default_factory=list)
    worth: list[list[int]] = field(default_factory=list)  # as each of those ended, by seat
    turning_points: list[Moment] = field(default_factory=list)
    awards: list[Message] = field(default_factory=list)
    rolls: defaultdict[int, Counter[tuple[int, int]]] = field(
        default_factory=lambda: defaultdict(Counter)
    )  # for each seat, how often it threw each pair


def story_of(game: Match, progress: Progress = unwatched) -> Story:
    """Summarise a game, as far as its history replays under the current rules."""
    story, highlights = Story(), _Highlights()
    every = 1 + (game.state.round - game.start.round) // MAX_POINTS

    def note_worth(now: Match) -> None:
        story.rounds.append(now.state.round - (now.winner is None))
        story.worth.append([player.net_worth for player in now.players])

    note_worth(game.rewound(0))
    try:
        for at, (now, happened) in enumerate(giving_way(game.replay())):
            for event in happened:
                highlights.note(now.state.round, event)
                if isinstance(event, events.Rolled):
                    story.rolls[event.seat][event.first, event.second] += 1
            if now.state.round > story.rounds[-1] + every or now.winner is not None:
                note_worth(now)
                progress(at / len(game.history))
    except IllegalAction:
        return Story()
    story.turning_points, story.awards = highlights.turning_points(), highlights.awards(game.state)
    return story


class _Highlights:
    """The first house, the largest trade, the two highest rents, each bankruptcy and the scores."""

    def __init__(self) -> None:
        self._scores = {name: Counter[int | None]() for name in _AWARDS}
        self._best = defaultdict[str, list[tuple[tuple[int, ...], int, Moment]]](list)
        self._count = 0

    def note(self, round_: int, event: events.Event) -> None:
        self._count += 1
        match event:
            case events.Payment(payer, payee, amount, Reason.RENT):
                self._scores["landlord"][payee] += amount
                self._scores["guest"][payer] += amount
                self._rank("rents", 2, (round_, event), amount)
            case events.Payment(payer, _, amount, Reason.BUILD):
                self._scores["builder"][payer] += amount
                self._rank("houses", 1, (round_, event), -self._count)
            case events.Trade(Stage.ACCEPTED, _, _, give, take):
                size = len(give.assets + take.assets), give.cash + take.cash
                self._rank("trades", 1, (round_, event), *size)
            case events.WentBankrupt():
                self._rank("bankruptcies", MAX_PLAYERS, (round_, event))
            case events.Jailed(seat):
                self._scores["jailbird"][seat] += 1

    def _rank(self, kind: str, kept: int, moment: Moment, *size: int) -> None:
        self._best[kind] = sorted([*self._best[kind], (size, self._count, moment)])[-kept:]

    def turning_points(self) -> list[Moment]:
        chosen = (entry[1:] for best in self._best.values() for entry in best)
        return [moment for _, moment in sorted(chosen)]

    def awards(self, state: State) -> list[Message]:
        return [
            Message(
                _AWARDS[name],
                player=state.players[seat or 0].name,
                amount=state.board.money(best),
                count=best,
                **state.board.names,
            )
            for name, score in self._scores.items()
            for seat, best in score.most_common(1)
        ]
