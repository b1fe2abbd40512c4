"""A game in which each seat is an agent, by PettingZoo's agent-environment cycle."""

import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from monopoly_panel.analysis.study import MAX_MOVES_IN_A_TURN
from monopoly_panel.arguments import read_game
from monopoly_panel.bots.bot import checked_choice
from monopoly_panel.coach.standings import standings
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import Field
from monopoly_panel.formats.position import read_seed
from monopoly_panel.game import Game
from monopoly_panel.lab.rl.features import MOST, Features
from monopoly_panel.lab.rl.moves import MoveList
from monopoly_panel.messages import Message
from monopoly_panel.text.language import language
from monopoly_panel.text.status import status_line

RENDER_MODES = ("ansi", "human")
# For programmers, so not in the catalogues.
_NO_SUCH_OFFER = "{move} cannot be offered now. Pick a move that the action mask has."
Observation = dict[str, NDArray[Any]]


def show(text: str) -> None:
    """Print it, with a question mark for any letter that the console or the pipe lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


class MonopolyEnv(AECEnv):  # type: ignore[misc]
    metadata = {"name": "monopoly_v0", "render_modes": [*RENDER_MODES], "is_parallelizable": False}
    game: Game

    def __init__(
        self,
        players: int,
        board: Board,
        settings: Settings,
        max_turns: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.board, self.settings, self.max_turns = board, settings, max_turns
        self.render_mode = render_mode and Field(render_mode, "render_mode").choice(RENDER_MODES)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._move_list, self._features = (
            MoveList(board, settings, players),
            Features(players, max_turns),
        )
        self.moves, self.parts = self._move_list.moves, self._features.parts
        self.action_spaces = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, MOST, (self._features.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = random.Random()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the dice of `mp.Game(seed=seed)`, and decides the later resets' too.

        With `options={"game": game}` it starts from that position, and the seed gives new dice.
        """
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds.seed(seed := read_seed(Field(seed, "seed")))
        if (given := (options or {}).get("game")) is None:
            self.game = Game(self.possible_agents, self.board, seed, self.settings)
        else:
            self.game = self._going_on(read_game(Field(given, "options.game")), seed)
        state = self.game.state
        self.agents = [self.possible_agents[seat] for seat in state.seats_from(0)]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[state.waiting_on or 0]
        self._skip_agent_selection = None
        self._turn_began, self._last_turn = state.moves, state.turns - 1 + self.max_turns

    def _going_on(self, given: Game, seed: int) -> Game:
        if len(given.players) != self.max_num_agents or given.winner is not None:
            raise ValueError(f"options.game: it must be a running game of {self.max_num_agents}.")
        if MoveList(given.board, given.settings, self.max_num_agents).moves != self.moves:
            raise ValueError(
                "options.game: its bids differ. Give its board and settings to the env."
            )
        game, luck = given.public_copy(seed), given.state.luck
        for own in (game.state.luck, game.start.luck):  # a scenario's are part of the position
            own.fixed_dice, own.fixed_openings = luck.fixed_dice, luck.fixed_openings
        return game

    def observe(self, agent: str) -> Observation:
        return self._observation(self.game, self.possible_agents.index(agent))

    def step(self, action: int | Action | str | None) -> None:
        """A move's number, a string such as "roll", or any `mp.Action`, such as a bot's."""
        agent, game = self.agent_selection, self.game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        turn = game.state.turns
        game.apply(self._checked(game, action))
        if game.state.turns != turn:
            self._turn_began = game.state.moves
        self._cumulative_rewards[agent] = 0.0
        self._score()
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[game.waiting_on or 0]
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def as_bot(self, policy: Callable[[Observation], int]) -> Callable[[Game], Action]:
        """A policy as a bot, for a table of as many players on the same board and rules."""

        def agent(game: Game) -> Action:
            if len(game.players) != self.max_num_agents:
                raise ValueError(f"This agent plays at a table of {self.max_num_agents}.")
            return self._checked(game, policy(self._observation(game, game.waiting_on or 0)))

        return agent

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        game = self.game
        lines = [
            f"{player.name}: {game.board.money(player.cash)} and {len(player.assets)} assets, "
            + ("bankrupt" if player.bankrupt else f"on {game.board.spaces[player.position]}")
            for player in game.players
        ]
        text = "\n".join([status_line(language(), game.state), *lines])
        if self.render_mode == "human":
            show(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing. PettingZoo requires this method wherever there is `render`."""

    def _observation(self, game: Game, seat: int) -> Observation:
        vector = self._features.of(game.state, seat)
        return {"observation": vector, "action_mask": self._move_list.mask(game, seat)}

    def _checked(self, game: Game, given: Any) -> Action:
        if isinstance(given, Action | str):
            return checked_choice(given, game)
        number = Field(given, "action").whole(0, len(self.moves) - 1)
        if (action := self._move_list.action(game, number)) is None:
            raise IllegalAction(Message(_NO_SUCH_OFFER, move=self.moves[number]))
        return checked_choice(action, game)

    def _score(self) -> None:
        """The winner gets 1, and the losers share -1, each as soon as it has lost."""
        state = self.game.state
        is_over = state.winner is not None
        is_cut_short = (
            state.turns > self._last_turn or state.moves - self._turn_began > MAX_MOVES_IN_A_TURN
        )
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            is_out = self.terminations[agent] = is_over or state.players[seat].bankrupt
            self.truncations[agent] = is_cut_short and not is_out
            reward = 1.0 if seat == state.winner else -1 / (self.max_num_agents - 1)
            self.rewards[agent] = reward if is_out else 0.0
            if is_out or is_cut_short:
                self.infos[agent] = {"place": standings(self.game).index(seat) + 1}
