import monopoly_panel as mp
from monopoly_panel.analysis.coach import advise
from monopoly_panel.text.actions import action_words
from tests.support.games import NAMES, built, game_at, offer, play


def words(game):
    return " ".join(map(str, advise(game).reasons))


def test_it_gives_the_chance_of_danger():
    game = game_at({"position": 32, "cash": 500}, assets={37: built(1, 1), 39: built(1, 5)})
    # A 5, a 7 or a tax (6 and 12) is 16 rolls in 36, and the 7 is 6 of them.
    assert "44% chance of landing on rent or tax, $2,000 at worst" in words(game)
    assert "more than your cash is 17%" in words(game)


def test_it_gives_a_houses_payback_time_and_a_trades_worth():
    assert "pays for itself in about" in words(
        play(game_at(assets={37: 0, 39: 0}, dice=[[4, 6]]), "roll")
    )
    game = play(game_at(assets={37: 0, 39: 1}), offer(take=[39], pay=400))
    assert "For Asha it is worth $1,400: $0 in cash and prices, and $1,400 in sets." in words(game)


def test_it_has_legal_advice_with_reasons_through_a_whole_game():
    game = mp.Game(NAMES[:4], seed=2)
    while game.waiting_on is not None and game.state.turns < 300:
        advice = advise(game)
        assert str(action_words(game.state, advice.action))
        assert all(map(str, advice.reasons))
        game.apply(advice.action)
