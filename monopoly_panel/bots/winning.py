"""Winning chances in any position, estimated or by rollouts. Neither sees the future dice."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from monopoly_panel.background import giving_way
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import Memory, RememberedMatch
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import ASSETS
from monopoly_panel.engine.luck import MAX_OPENING, MIN_OPENING, Luck, derived_seed
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.agenda import settle
from monopoly_panel.engine.snapshot import without_secrets
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase
from monopoly_panel.odds.winning.estimate import Chances, estimate
from monopoly_panel.odds.winning.positions import Style

_OPEN = (Phase.BUY, Phase.AUCTION, Phase.DEBT, Phase.TRADE)
_USUAL_OPENINGS = ((MIN_OPENING + MAX_OPENING) // 2,) * len(ASSETS)
normal_bot = lru_cache(32)(Normal)


def settled(state: State) -> State:
    """The position after the normal bot makes every open decision. An offer is dropped."""
    if state.phase not in _OPEN:
        return state
    trial = without_secrets(state, seed=0)
    trial.luck.fixed_openings, trial.offer = _USUAL_OPENINGS, None
    settle(trial)
    match, bot, no_offers = (
        Match.from_state(trial, trial),
        normal_bot(trial.board),
        Memory(trial.turns),
    )
    while trial.phase in _OPEN and (seat := trial.waiting_on) is not None:
        match.apply(bot.choose(trial, trial.players[seat], no_offers))
    return trial


def chances_in(
    states: Sequence[State], holdouts: Collection[int] = (), style: Style = Style.UNKNOWN
) -> Chances:
    """The winning chances, indexed by position and seat."""
    return estimate([*map(settled, giving_way(states))], holdouts, style)


def played_on(
    state: State,
    memory: Memory,
    seeds: Sequence[int],
    turns: int,
    first: Sequence[Action] = (),
    bot: Normal | None = None,
) -> Chances:
    """The winning chances after the `first` moves and `turns` turns of a bot's play in every seat.

    The result is indexed by seed and seat. Each seat has its own dice, so two positions get the
    same rolls from one seed even when a turn in jail puts them out of step.
    """
    bot, ends = bot or normal_bot(state.board), []
    for seed in giving_way(seeds):
        trial = without_secrets(state, seed)
        game = RememberedMatch.from_state(trial, trial).remembering(memory, memory)
        dice = [Luck(derived_seed(seed, player.seat)) for player in trial.players]
        trial.luck = dice[trial.turn]
        for action in first:
            game.apply(action)
        while (seat := trial.waiting_on) is not None and trial.turns < state.turns + turns:
            trial.luck = dice[trial.turn]
            game.apply(bot.choose(trial, trial.players[seat], game.memory))
        ends.append(trial)
    return chances_in(ends)
