from dataclasses import replace
from itertools import pairwise

import pytest

import monopoly_panel as mp
from tests.benchmarks.rivals import NeverTrades
from tests.support.bots import StrategyBot
from tests.support.games import NAMES, built, game_at, offer, play, play_out

EXPERT = mp.Bot("expert")


def test_it_counters_with_its_own_price_but_never_a_counter():
    game = game_at({}, {}, {}, assets={16: 0, 18: 0, 24: 0, 19: 1, 21: 1, 23: 1})
    counter = EXPERT.choose(play(game, offer(give=[24], take=[19], ask=1000)))
    assert (counter.do, counter.give.assets, counter.take.assets) == ("counter", (19,), (24,))
    assert counter.give.cash < 1000
    assert EXPERT.choose(play(game, counter)).do in ("accept", "decline")


def test_a_holdout_has_declined_three_offers_and_made_none():
    game, seen = game_at({}, {}, {}, assets={1: 2}), []
    for pay in (1, 2, 3):
        play(game, offer(to=2, take=[1], pay=pay), "decline")
        seen.append([game.memory.holdouts(game.state, player) for player in game.players])
    assert seen == [[set()] * 3, [set()] * 3, [{2}, {2}, set()]]
    play(game, offer(to=2, take=[1], pay=4), replace(offer(2, 0, [1], ask=900), do="counter"))
    assert play(game, "decline").memory.holdouts(game.state, game.players[0]) == set()


@pytest.mark.slow
def test_it_never_mortgages_for_an_offer():
    offers = 0
    for seed in range(4):
        game = play_out(mp.Game(NAMES[:3], seed=seed), EXPERT, turns=90)
        verbs = [action.do for action in game.history]
        assert ("mortgage", "offer") not in set(pairwise(verbs))
        offers += verbs.count("offer")
    assert offers > 5


@pytest.mark.parametrize(
    ("rents", "move"), [({}, "pay_bail"), (dict.fromkeys((16, 18, 19), built(1, 3)), "roll")]
)
def test_it_stays_in_jail_only_when_the_board_is_dangerous(rents, move):
    mine = dict.fromkeys((21, 23, 24), built(0, 3)) if rents else {}
    game = game_at(
        {"position": 10, "in_jail": True, "cash": 700}, {"cash": 700}, assets=rents | mine
    )
    assert EXPERT.choose(game).do == move


def test_near_a_limit_of_rounds_it_makes_a_keen_rival_pay():
    last_street = {"assets": {16: 1, 18: 1}, "dice": [[3, 4]], "seed": 1}
    endless, short = (
        play(game_at({"position": 12}, settings=rules, **last_street), "roll")
        for rules in ({}, {"round_limit": 20})
    )
    assert (EXPERT.choose(endless).do, EXPERT.choose(short).do) == ("buy", "auction")
    while short.phase != "end":
        short.apply((EXPERT, mp.Bot("normal"))[short.waiting_on].choose(short))
    assert (short.players[0].cash, 19 in short.players[1].assets) == (1500, True)
    assert short.players[1].cash < 1500 - 4 * short.board.spaces[19].price


@pytest.mark.slow
def test_it_wins_short_duels_without_trading():
    table, rules = [EXPERT, StrategyBot(NeverTrades)], {"round_limit": 20}
    assert mp.simulate(table, 40, seed=1, settings=rules).wins[0] > 20
