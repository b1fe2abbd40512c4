import random

import pytest

import monopoly_panel as mp
from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.engine.board import ASSETS
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.rules.opening import shuffled_decks
from monopoly_panel.text.settings import HOUSE_RULES
from tests.support.boards import odd_board, remixed_board
from tests.support.games import NAMES, game_at, offer, play

levels = pytest.mark.parametrize("level", LEVELS)


@levels
@pytest.mark.slow
def test_a_choice_does_not_change_with_the_hidden_state(level):
    game = mp.Game(NAMES[:4], seed=9)
    while game.waiting_on is not None and game.state.turns < 150:
        other = game.copy()
        other.state.luck = Luck(game.state.moves + 100)
        other.state.decks = shuffled_decks(other.board, other.state.luck)
        assert other.public_copy().state == game.public_copy().state
        action = mp.Bot(level, seed=1).choose(game)
        assert mp.Bot(level, seed=1).choose(other) == action
        game.apply(action)


@levels
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_no_series_of_trades_milks_a_bot(level, seed):
    """A swindler buys and sells at the bot's keenest prices, and then puts every deed back."""
    dice, bot = random.Random(seed), mp.Bot(level)
    assets = {position: dice.randrange(2) for position in ASSETS}
    game = game_at({"cash": 10**6}, {"cash": 30_000}, assets=assets)
    first = game.state.players[1].assets

    def propose(give, take, paid):
        play(game, offer(give=give, take=take, pay=max(0, paid), ask=max(0, -paid)))
        objection = bot.objection(game)
        play(game, "accept" if bot.choose(game).do == "accept" else "decline")
        return objection and not objection.more_assets and objection.more_cash

    def trade(give, take):
        everything = -game.state.players[1].cash
        if more := propose(give, take, everything):
            propose(give, take, everything + more)

    for _ in range(25):
        trade(
            *(
                dice.sample(sorted(player.assets), min(len(player.assets), dice.randint(1, 2)))
                for player in game.state.players
            )
        )
    now = game.state.players[1].assets
    trade(sorted(first - now), sorted(now - first))
    assert sum(action.do == "accept" for action in game.history) > 10
    if level == "expert" and game.state.players[1].assets != first:
        # It asks so much that the swindler can run out of cash first.
        assert game.state.players[1].cash >= 300_000
    else:
        assert (game.state.players[1].assets, game.state.players[1].cash >= 30_000) == (first, True)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_no_board_and_no_house_rules_trap_the_bots(seed):
    dice = random.Random(seed)
    settings = {rule: dice.random() < 0.5 for rule in ("auctions", *HOUSE_RULES)}
    game = mp.Game(NAMES[:3], odd_board(seed) if seed % 3 else "dhaka", seed, settings)
    bots = [*map(mp.Bot, dice.sample([*LEVELS], 3))]
    while game.waiting_on is not None and game.state.turns < 120:
        game.apply(bots[game.waiting_on].choose(game))
        assert game.state.moves < 20_000


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "normal"), ("normal", "easy")])
@pytest.mark.slow
def test_each_level_beats_the_one_below(stronger, weaker):
    assert mp.simulate([stronger, *[weaker] * 3], 100, seed=1).wins[0] >= 45


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "normal"), ("normal", "easy")])
@pytest.mark.slow
def test_so_it_does_on_custom_boards_under_house_rules(stronger, weaker):
    wins = 0
    for seed in range(10):
        dice, table = random.Random(seed), [stronger, *[weaker] * 3]
        settings = {rule: dice.random() < 0.5 for rule in ("auctions", *HOUSE_RULES)}
        wins += mp.simulate(table, 8, remixed_board(seed), seed, settings=settings).wins[0]
    assert wins >= 0.45 * 80
