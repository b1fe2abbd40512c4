"""The random bot: a baseline that any strategy should beat."""

from hashlib import shake_128

from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.legality import legal_actions
from monopoly_panel.engine.state import Player, State


class AtRandom(Normal):
    def choose(self, state: State, player: Player, memory: Memory) -> Action:
        """Every legal action is equally likely. The draw is a hash of the seed and the position."""
        actions = legal_actions(state, player.seat)
        position = self.seed, state.moves, [(other.cash, other.position) for other in state.players]
        draw = int.from_bytes(shake_128(repr(position).encode()).digest(8))
        return actions[draw % len(actions)]
