"""The easy bot: it buys at random, builds little, and readily accepts trades."""

from zlib import crc32

from monopoly_panel.bots.building import Improvement
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import Player, State

PASSES_UP = 0.25
BUILDS = 0.35
THINKS_OF_TRADING = 0.3


class Easy(Normal):
    rivalry = 0.45

    def feels_like(self, state: State, what: str, chance: float) -> bool:
        """A random yes or no, derived from the seed and the move number so it is repeatable."""
        return (
            crc32(f"{self.seed} {state.moves} {state.dice} {what}".encode()) % 1000 < 1000 * chance
        )

    def reserve(self, state: State, player: Player) -> int:
        return 3 * self.pocket_money

    def likes_jail(self, state: State, player: Player) -> bool:
        return False

    def consider_purchase(self, state: State, player: Player) -> Action:
        if self.feels_like(state, "passing", PASSES_UP):
            return self.decline_purchase(state, player)
        return super().consider_purchase(state, player)

    def highest_bid(self, state: State, player: Player, position: int) -> int:
        return min(
            super().highest_bid(state, player, position),
            self.board.spaces[position].price * 9 // 10,
        )

    def invest(
        self, state: State, player: Player, improvements: list[Improvement]
    ) -> Action | None:
        if not self.feels_like(state, "building", BUILDS):
            improvements = self.builder.loose_mortgages(state, player)
        return super().invest(state, player, improvements)

    def propose(self, state: State, player: Player, memory: Memory) -> Action | None:
        return (
            super().propose(state, player, memory)
            if self.feels_like(state, "trading", THINKS_OF_TRADING)
            else None
        )
