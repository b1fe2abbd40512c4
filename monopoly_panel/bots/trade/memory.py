"""What bots remember of past offers, so that they do not pester anyone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from monopoly_panel.bots.appraisal import Assets
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event, Trade
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.notation import Move
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Stage, Verb
from monopoly_panel.odds.time_limit import with_expected_end

MAX_DECLINED = 400
MAX_TRIES = 3
ROUNDS_BETWEEN_TRIES = 3
# After this many refusals from one rival, each further one adds a round to the wait.
REFUSALS_SHRUGGED_OFF = 6
REFUSALS_OF_A_HOLDOUT = 3
_CASH = -1  # stands for a request for cash alone, among the positions asked for


@dataclass(frozen=True, slots=True)
class Memory:
    """Past offers. They are public, so a table's bots share one memory. Times are in turns."""

    last_offer_turn: int = 0
    declined: Mapping[Action, int] = field(default_factory=dict)

    def after(self, events: Sequence[Event], turn: int) -> "Memory":
        last, declined = self.last_offer_turn, self.declined
        for event in events:
            match event:
                case Trade(Stage.OFFERED):
                    last = turn
                case Trade(Stage.DECLINED, seat, to, give, take):
                    declined = {
                        **declined,
                        Action(seat, Verb.OFFER, None, None, to, give, take): turn,
                    }
        if len(declined) > MAX_DECLINED:
            declined = dict(list(declined.items())[-MAX_DECLINED:])
        return Memory(last, declined)

    def holdouts(self, state: State, player: Player) -> set[int]:
        """The rivals who seem not to trade: they keep declining, and make no offers."""
        refusals = Counter(offer.to for offer in self.declined)
        willing = {player.seat, *(offer.seat for offer in self.declined)}
        seats = state.seats_from(player.seat)
        return {seat for seat in seats if refusals[seat] >= REFUSALS_OF_A_HOLDOUT} - willing

    def tries_before(self, state: State, player: Player, rival: Player, take: Assets) -> int | None:
        """How often this rival has refused one of these assets, or None if it may not ask now."""
        if not self.declined:
            return 0
        asked, refusals, not_before = Counter[int](), 0, 0
        wanted = {*take} or {_CASH}
        for offer, turn in self.declined.items():
            if offer.seat == player.seat and offer.to == rival.seat:
                refusals += 1
                rounds = refusals - REFUSALS_SHRUGGED_OFF
                if again := wanted.intersection(offer.take.assets or [_CASH]):
                    asked.update(again)
                    rounds = max(rounds, ROUNDS_BETWEEN_TRIES)
                not_before = max(not_before, turn + rounds * len(state.players))
        tries = max(asked.values(), default=0)
        return None if tries >= MAX_TRIES or state.turns < not_before else tries


class RememberedMatch(Match):
    """A match with its bots' memory, which is copied and rewound with it."""

    memory = first_memory = Memory()
    seconds_played: float | None = None  # as its table last said

    @property
    def paced(self) -> State:
        """The state, with any time limit turned into the round that is likely to be the last."""
        return with_expected_end(self.state, self.seconds_played)

    def apply(self, action: Move) -> list[Event]:
        events = Match.apply(self, action)
        if events and type(events[0]) is Trade:
            self.memory = self.memory.after(events, self.state.turns)
        return events

    def remembering(self, memory: Memory, first_memory: Memory) -> Self:
        """For the package's own use: give it the record of offers, now and at its start."""
        self.memory, self.first_memory = memory, first_memory
        return self

    def copy(self) -> Self:
        twin = super().copy().remembering(self.memory, self.first_memory)
        twin.seconds_played = self.seconds_played
        return twin

    def public_copy(self, seed: int | None = None) -> Self:
        twin = super().public_copy(seed).remembering(self.memory, self.memory)
        twin.seconds_played = self.seconds_played
        return twin

    def _restarted(self) -> Self:
        return super()._restarted().remembering(self.first_memory, self.first_memory)
