"""A Gymnasium environment: one agent against bots."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from monopoly_panel.analysis.seeding import seeded
from monopoly_panel.analysis.study import MAX_MOVES_IN_A_TURN
from monopoly_panel.arguments import read_entrant, read_max_turns, untimed
from monopoly_panel.bots.bot import Bot, BotLike, checked_choice, view_for
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.luck import derived_seed
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import MAX_PLAYERS
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board
from monopoly_panel.game import Game
from monopoly_panel.lab.rl.environment import RENDER_MODES, MonopolyEnv, Observation, show
from monopoly_panel.seats import seats_for

Info = dict[str, Any]


class SingleAgentEnv(gymnasium.Env[Observation, Any]):
    """`gymnasium.make("monopoly_panel:Monopoly-v0")`, with the moves and rewards of `mp.env`."""

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 4}

    @suggesting
    def __init__(
        self,
        opponents: Sequence[str | BotLike] = ("normal",),
        board: BoardLike = DEFAULT_BOARD,
        *,
        seat: int = 0,
        settings: Settings | Mapping[str, Any] | None = None,
        max_turns: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        bots = [*map(read_entrant, Field(opponents, "opponents").items(1, MAX_PLAYERS - 1))]
        self.seat = Field(seat, "seat").whole(0, len(bots))
        self._players: list[Any] = [*bots[: self.seat], "agent", *bots[self.seat :]]
        self._own_bots = [bot for bot in bots if type(bot) is not Bot]
        terms = load_board(board), untimed(settings), read_max_turns(max_turns)
        self._table = table = MonopolyEnv(len(self._players), *terms, render_mode="ansi")
        self._agent, self._refused = table.possible_agents[self.seat], 0
        self.render_mode = render_mode and Field(render_mode, "render_mode").choice(RENDER_MODES)
        self.moves, self.parts, self.as_bot = table.moves, table.parts, table.as_bot
        self.action_space = table.action_space(self._agent)
        self.observation_space = table.observation_space(self._agent)

    @property
    def game(self) -> Game:
        return self._table.game

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each move that is legal now. Maskable algorithms look for this name."""
        return self._table.observe(self._agent)["action_mask"].astype(bool)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With `options={"game": game}`, it starts from that position."""
        super().reset(seed=seed)
        self._table.reset(int(self.np_random.integers(2**63)) if seed is None else seed, options)
        if self.game.players[self.seat].bankrupt:
            raise ValueError(f"options: the agent's seat, {self.seat}, is bankrupt in that game.")
        self.game.seats, self._refused = tuple(seats_for(self._players, self.game)), 0
        self._let_bots_play()
        return self._observed({})

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """A move that the mask forbids changes nothing, and the info says why."""
        table, agent, info = self._table, self._agent, Info()
        if not self._is_done:
            number = action if isinstance(action, Action | str) else int(action)
            try:
                table.step(number)
            except IllegalAction as error:
                self._refused, info = self._refused + 1, {"illegal": str(error)}
            else:
                self._refused = 0
                self._let_bots_play()
        is_stuck = self._refused >= MAX_MOVES_IN_A_TURN
        observation, info = self._observed(info | table.infos[agent])
        ends = table.terminations[agent], table.truncations[agent] or is_stuck
        return observation, table.rewards[agent], *ends, info

    def render(self) -> Any:
        text = self._table.render()
        if self.render_mode == "human":
            show(text or "")
        return text if self.render_mode == "ansi" else None

    @property
    def _is_done(self) -> bool:
        return self._table.terminations[self._agent] or self._table.truncations[self._agent]

    def _let_bots_play(self) -> None:
        table, game = self._table, self.game
        with seeded(self._own_bots, derived_seed(game.state.luck.seed, game.state.moves)):
            while not self._is_done and (agent := table.agent_selection) != self._agent:
                if table.terminations[agent]:
                    table.step(None)
                else:
                    bot = self._players[table.possible_agents.index(agent)]
                    table.step(checked_choice(bot.choose(view_for(bot, game)), game))

    def _observed(self, info: Info) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        observation = self._table.observe(self._agent)
        return observation, info | {"action_mask": observation["action_mask"].copy()}
