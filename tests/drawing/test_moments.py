import pytest

from monopoly_panel.drawing.moments import moment_in
from tests.support.games import action, built, game_at, offer, play

HOTELS = {1: built(1, 5), 3: built(1, 5)}


@pytest.mark.parametrize(
    ("cash", "assets", "moves", "words"),
    [
        (1500, {}, ["roll", "buy"], None),
        (1500, {1: 0}, ["roll", "buy"], "Asha has a whole group: Brown!"),
        (
            1500,
            {},
            ["roll", "auction", "bid 100", "pass"],
            "Sold! Baltic Avenue goes to Asha for $142.",
        ),
        (1500, {}, [offer(pay=5), "accept"], "Asha and Rafi have a deal!"),
        (1500, HOTELS, ["roll"], None),
        (800, HOTELS, ["roll"], "Ouch! Asha pays $450 in rent."),
        (10, HOTELS, ["roll", "bankrupt"], "Asha is bankrupt!"),
    ],
)
def test_only_what_a_table_would_stop_talking_for_is_a_moment(cash, assets, moves, words):
    game = play(game_at({"cash": cash}, assets=assets, dice=[[1, 2]], openings=[70]), *moves[:-1])
    last = action(game, moves[-1]) if isinstance(moves[-1], str) else moves[-1]
    happened = game.apply(last)
    moment = moment_in(game.state, happened)
    assert (moment and str(moment.words)) == words
