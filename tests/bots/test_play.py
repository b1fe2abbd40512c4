import json
import random
from collections import Counter

import pytest

import monopoly_panel as mp
from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.engine.board import ASSETS, STREETS
from monopoly_panel.engine.events import event_from_dict
from monopoly_panel.text.language import language
from monopoly_panel.text.log import log_line, objection_words
from tests.support.games import BOARDS, NAMES, built, game_at, offer, play, play_out
from tests.support.servers import FILES


@pytest.fixture(params=LEVELS)
def bot(request):
    return mp.Bot(request.param)


def moves_of_this_seat(game, bot):
    seat, made = game.waiting_on, []
    while game.waiting_on == seat:
        made.append(bot.choose(game))
        game.apply(made[-1])
    return [action.do for action in made]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.slow
def test_games_end_and_use_every_kind_of_move(board):
    games = [play_out(mp.Game(NAMES[:4], board, seed)) for seed in range(100)]
    assert sum(game.winner is not None for game in games) >= 95
    used = Counter(action.do for game in games for action in game.history)
    assert {"buy", "bid", "build", "sell", "mortgage", "unmortgage", "accept", "pay_bail"} <= set(
        used
    )


@pytest.mark.slow
def test_choosing_leaves_the_game_as_it_was(bot):
    game = mp.Game(NAMES[:3], seed=5)
    while game.waiting_on is not None and game.state.turns < 200:
        before = game.state.copy()
        action = bot.choose(game)
        assert game.state == before
        game.apply(action)


@pytest.mark.parametrize(("houses", "last"), [(2, "pay_debt"), (0, "bankrupt")])
def test_it_goes_bankrupt_only_when_nothing_would_cover_the_debt(bot, houses, last):
    assets = {1: built(0, houses), 3: built(0, houses)}
    game = play(game_at({"position": 1, "cash": 45}, assets=assets, dice=[[1, 2]]), "roll")
    moves = moves_of_this_seat(game, bot)
    assert last in moves
    assert moves.count("sell") == 2 * houses


def test_with_hotels_everywhere_it_builds_nothing(bot):
    assets = dict.fromkeys(STREETS, built(0, 5)) | dict.fromkeys([5, 15, 25, 35], 0)
    game = game_at({"cash": 90_000}, assets=assets, dice=[[4, 6]])
    assert moves_of_this_seat(game, bot) == ["roll", "end_turn"]


def test_it_keeps_its_last_cash_when_danger_is_ahead(bot):
    assets = {5: 0, 37: built(0, 5), 39: built(0, 5)}
    game = play(game_at({}, {"cash": 200, "position": 31}, assets=assets), offer(give=[5], ask=200))
    assert bot.choose(game).do == "decline"


@pytest.mark.parametrize(("wanted", "owned"), [(3, [1]), (19, [16, 18]), (39, [37])])
def test_a_second_utility_does_not_buy_a_rivals_last_street(bot, wanted, owned):
    assets = {12: 0, 28: 1, wanted: 1} | dict.fromkeys(owned, 0)
    game = play(game_at(assets=assets), offer(give=[12], take=[wanted]))
    refusals = ("decline", "counter") if bot.level == "expert" else ("decline",)
    assert (bot.choose(game).do in refusals, bot.objection(game).cause) == (True, "group")


def test_it_keeps_a_whole_group_and_names_a_price_that_it_then_takes(bot):
    game = play(game_at({"cash": 50_000}, assets={37: 1, 39: 1}), offer(pay=800, take=[37, 39]))
    more = bot.objection(game).more_cash
    assert more > 500
    play(game, bot.choose(game), offer(pay=800 + more, take=[37, 39]))
    assert bot.choose(game).do == "accept"


def better_by(first, objection):
    give = first.give
    return offer(
        give=[*give.assets, *objection.more_assets],
        take=first.take.assets,
        pay=give.cash + objection.more_cash,
    )


def test_it_names_an_asset_when_the_proposer_is_short_of_cash(bot):
    first = offer(pay=10, take=[3])
    game = play(game_at({"cash": 10}, assets={1: 0, 3: 1, 37: 1, 39: 0}), first)
    objection = bot.objection(game)
    assert objection_words(language(), game.state, objection) == (
        "That would give you a whole colour group. I accept if you add Boardwalk."
    )
    play(game, bot.choose(game), better_by(first, objection))
    assert bot.choose(game).do == "accept"


def test_it_names_its_price_even_to_someone_with_nothing(bot):
    game = play(game_at({"cash": 10}, assets={39: 1}), offer(pay=10, take=[39]))
    objection = bot.objection(game)
    assert (objection.more_cash, objection.out_of_reach >= 400 - 10) == (None, True)
    assert f"at least ${objection.out_of_reach:,} more" in log_line(
        language(), game.state, objection
    )


@pytest.mark.slow
def test_whatever_terms_it_names_it_then_takes(bot):
    named = Counter()
    for seed in range(60 if bot.level == "expert" else 150):
        dice = random.Random(seed)
        assets = {at: dice.randrange(3) for at in ASSETS}
        game = game_at({"cash": dice.choice([50, 400, 3000])}, seats=3, assets=assets)
        first = offer(pay=20, take=dice.sample(sorted(game.players[1].assets), 1))
        objection = bot.objection(play(game, first))
        assert event_from_dict(json.loads(json.dumps(objection.to_dict()))) == objection
        if objection.more_cash is not None:
            named[bool(objection.more_assets), bool(objection.more_cash)] += 1
            play(game, "decline", better_by(first, objection))
            assert bot.choose(game).do == "accept"
    assert len(named) == 3


def test_an_objection_stored_without_terms_still_reads():
    stored = event_from_dict({"type": "Objection", "seat": 1, "cause": "value", "more_cash": None})
    assert "do not have the cash" in log_line(language(), game_at().state, stored)


@pytest.mark.slow
def test_it_never_repeats_an_offer_nor_makes_two_in_a_turn(bot):
    offers = 0
    for seed in range(2 if bot.level == "expert" else 15):
        game, made = mp.Game(NAMES[:3], seed=seed), []
        while game.waiting_on is not None and game.state.turns < 300:
            action = (
                mp.Action(game.waiting_on, "decline") if game.phase == "trade" else bot.choose(game)
            )
            if action.do == "offer":
                made.append((action, game.state.turns))
            game.apply(action)
        assert len({action for action, _ in made}) == len({turn for _, turn in made}) == len(made)
        offers += len(made)
    assert offers > (15 if bot.level == "expert" else 20)


def test_it_asks_for_one_street_three_times_at_most_whatever_the_bundle(bot):
    assets = dict.fromkeys((6, 8, 11, 13, 16, 18, 5, 12), 0) | dict.fromkeys((9, 14, 19), 1)
    game = play(game_at({"cash": 2500}, {"cash": 2500}, assets=assets, dice=[[4, 6]]), "roll")
    asked = Counter()
    for _ in range(150):
        game.state.turns, game.state.round = game.state.turns + 2, game.state.round + 1
        game.state.moves += 1
        if (action := bot.choose(game)).do == "offer":
            asked.update(play(game, action, "decline").history[-2].take.assets)
        elif action.do == "mortgage":
            play(game, action)
    assert max(asked.values()) <= 3


def test_it_pays_less_for_a_mortgaged_street(bot):
    def most_paid(*first):
        game = play(mp.Game.load(FILES / "positions" / "mortgaged.json"), *first)
        everything = game.players[1].cash
        objection = bot.objection(play(game, offer(give=[19], ask=everything)))
        return everything - objection.more_cash

    assert most_paid("mortgage 19") <= most_paid() - 500
