import random

import pytest

import monopoly_panel as mp
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.rules.opening import shuffled_decks
from monopoly_panel.text.settings import HOUSE_RULES
from tests.benchmarks.chances import by_worth, judged, positions
from tests.support.boards import odd_board
from tests.support.games import NAMES, built, game_at, play, play_out
from tests.support.notebooks import read_small
from tests.support.servers import ROOT


def midgame(seed=3):
    return play_out(mp.Game(NAMES[:3], seed=seed), turns=30)


def with_other_secrets(game):
    other = game.copy()
    other.state.luck = Luck(99)
    other.state.decks = shuffled_decks(other.board, other.state.luck)
    return other


@pytest.mark.slow
def test_it_beats_net_worth_on_fresh_games():
    found = [*positions([mp.Bot()] * 4, 200)]
    assert judged(found)[0] < judged(found, by_worth)[0] - 0.05


@pytest.mark.parametrize("seed", range(7))
@pytest.mark.lowest
def test_any_table_on_any_board_gets_chances_in_every_phase(seed):
    dice = random.Random(seed)
    settings = {rule: dice.random() < 0.5 for rule in ("auctions", *HOUSE_RULES)}
    game = mp.Game(NAMES[: 2 + seed], odd_board(seed), seed, settings | {"round_limit": 5})
    while game.waiting_on is not None:
        game.apply(mp.Bot().choose(game))
        before, chances = game.state.copy(), mp.win_chances(game)
        assert (sum(chances), game.state) == (pytest.approx(1), before)
        assert all(type(chance) is float and chance >= 0 for chance in chances)
        assert not any(chances[player.seat] for player in game.players if player.bankrupt)
    assert chances[game.winner] == 1


def test_a_limit_of_rounds_changes_who_is_winning():
    """Cash wins a game that ends now, and hotels win a long one."""
    hotels = dict.fromkeys((16, 18, 19), built(1, 5)) | dict.fromkeys(
        (21, 24, 26, 31, 39, 11, 6), 1
    )
    short, long = (
        mp.win_chances(
            game_at({"cash": 5500, "position": 20}, {"cash": 200}, assets=hotels, settings=settings)
        )
        for settings in ({"round_limit": 1}, {})
    )
    assert short[0] > 0.8 > 0.5 > long[0]


def test_nothing_depends_on_the_dice_to_come():
    def answers(game):
        result = mp.simulate(["normal"] * 3, 10, seed=1, start=game)
        copy = play_out(game.public_copy(seed=3))
        return mp.win_chances(game), mp.win_chances(game, 20, seed=1), result.wins, copy.history

    assert answers(midgame()) == answers(with_other_secrets(midgame()))


def test_each_seed_is_another_future_and_none_is_the_real_one():
    game = mp.Game(NAMES[:2], seed=3)
    futures = [game, game.public_copy(), *(game.public_copy(seed=seed) for seed in range(8))]
    assert len({tuple(play_out(future.copy(), turns=20).history) for future in futures}) == 10


def test_rollouts_agree_with_games_that_go_on_from_there():
    game = game_at({"cash": 300}, {"cash": 900}, assets=dict.fromkeys((16, 18, 19), built(1, 4)))
    result = mp.simulate(["normal"] * 2, 100, seed=1, start=game)
    assert result.win_rates[1] > 0.9
    assert mp.win_chances(game, rollouts=100, seed=1)[1] == pytest.approx(
        result.win_rates[1], abs=0.07
    )
    assert game.history == []


def test_a_finished_game_goes_nowhere():
    game = play(game_at(), mp.Action(0, "resign"))
    assert mp.win_chances(game, 5) == [0, 1]
    assert list(mp.simulate(["hard"] * 2, 3, start=game).wins) == [0, 3]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mp.win_chances("saved.json"), "is not a game"),
        (lambda: mp.win_chances(game_at(), rollouts=-1), "rollouts"),
        (lambda: mp.simulate(["hard"] * 3, start=game_at()), "has 2 seats"),
        (lambda: game_at().public_copy(seed="x"), "seed"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.server
def test_the_notebook_on_trades_shows_what_it_says():
    notebook, names = read_small(ROOT / "notebooks/what_a_trade_is_worth.ipynb", "GAMES = 200"), {}
    for cell in notebook.cells[:-1]:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert [names["gains"](streets).both_gain.any() for streets in ([], [24])] == [False, True]
    assert all(names[name].Asha.is_monotonic_increasing for name in ("estimated", "played_on"))
