import pytest

import monopoly_panel as mp
from monopoly_panel.bots.expert.options import is_ahead
from monopoly_panel.bots.expert.trading import ByEstimate
from monopoly_panel.bots.hard import Hard
from monopoly_panel.coach.advice import advise, advise_on
from monopoly_panel.coach.reasons import percent
from monopoly_panel.odds.rolls import risk_of
from tests.support.games import NAMES, built, card, game_at, offer, play
from tests.support.servers import FILES

HOTELS = dict.fromkeys((16, 18, 19), built(1, 5))
JAILED = {"position": 10, "in_jail": True, "cash": 3000}


def words(advice):
    return " ".join(map(str, advice.reasons))


def test_in_jail_only_doubles_are_a_risk():
    advice = advise(game_at(JAILED, assets=HOTELS, board="dhaka"))
    assert advice.action.do == "roll"
    assert "costs more is 5.6%, and that it bankrupts you, 5.6%" in words(advice)


def test_the_risk_is_that_of_the_cash_that_the_move_leaves():
    assets = dict.fromkeys((9, 11, 12, 13, 14), 1)
    game = game_at(
        {"cash": 1000, "position": 1}, assets=assets | {35: 0, 37: 0}, board="dhaka", dice=[[1, 2]]
    )
    game = play(game, "roll", "mortgage 37")
    game.state.players[0].cash = 2100
    advice = advise(game)
    risk = risk_of(play(game, "pay_debt").state, 0)
    assert (advice.action.do, risk.short > 0.3) == ("pay_debt", True)
    assert (
        f"have ৳100. The chance that your next turn costs more is {percent(risk.short)}"
        in words(advice)
    )


def test_it_does_not_mortgage_the_best_street_for_a_small_debt():
    assets = dict.fromkeys((1, 3, 39), 0)
    game = game_at({"cash": 1900, "position": 1}, assets=assets, board="dhaka", dice=[[1, 2]])
    advice = advise(play(game, "roll"))
    assert advice.action.do == "mortgage"
    assert "least rent" not in words(advice)
    assert not is_ahead(advice.options[1].chance, advice.options[0].chance)


@pytest.mark.parametrize(("rule", "said"), [(False, "still come in"), (True, "collect no rent")])
def test_it_names_the_jail_rule_in_force(rule, said):
    game = game_at(JAILED, assets=HOTELS, settings={"no_rent_in_jail": rule})
    assert said in words(advise(game))


def test_it_says_who_is_expected_to_win_an_auction():
    rules, last_street = {"round_limit": 20}, {"assets": {16: 1, 18: 1}, "dice": [[3, 4]]}
    game = play(game_at({"position": 12}, settings=rules, seed=1, **last_street), "roll")
    assert "count on Rafi winning the auction" in words(advise(game))
    assert "if nobody bids more" in words(advise(play(game, "auction")))
    assert "Rafi winning the auction, for about $658" in words(
        advise(play(game, "bid 100", "bid 200"))
    )


def test_a_card_counts_toward_the_risk():
    blank, costly = card("money", 1), card("money", -600)
    safe, risky = (
        advise(game_at({"cash": 500}, chance=deck, chest=blank)) for deck in (blank, costly)
    )
    assert ("cannot cost more" in words(safe), "cannot cost more" in words(risky)) == (True, False)


def test_a_declined_offer_has_the_figures_that_decided_it():
    advice = advise(play(game_at({"cash": 900}, assets={37: 0, 39: 1}), offer(take=[39], pay=1)))
    advised, accepted = advice.options[0], advice.options[-1]
    assert (advice.action.do != "accept", accepted.action.do) == (True, "accept")
    assert advised.chance > accepted.chance + 0.05


def saved(name):
    return mp.Game.load(FILES / "positions" / f"{name}.json")


@pytest.mark.parametrize(
    ("name", "verb", "said"),
    [
        ("gift", "accept", "It is a gift"),
        ("unbuilt", "build", "house"),
        ("debt", "pay_debt", "You will have ৳1,200,"),
        ("last-orange", "buy", "It completes your Orange group."),
    ],
)
def test_what_any_player_would_do(name, verb, said):
    advice = mp.advise(saved(name))
    assert verb in [move.do for move in advice.options[0].actions]
    assert advice.action.do != "offer"
    assert said in words(advice)


def test_an_opening_purchase_gets_a_plain_answer():
    games = (play(mp.Game(NAMES[:3], seed=seed), "roll") for seed in range(30))
    advice = [advise(game) for game in games if game.phase == "buy"]
    assert {one.action.do for one in advice} == {"buy"}
    assert all(len(one.reasons) > 1 for one in advice)


def test_an_auction_has_a_ceiling_that_the_advice_keeps_to():
    start = {"assets": {16: 0, 18: 0}, "dice": [[3, 4]], "seed": 1}
    game = play(game_at({"position": 12, "cash": 900}, {"cash": 3000}, **start), "roll", "auction")
    assert advise(play(game_at(), "roll")).ceiling is None
    assert 200 < advise(game).ceiling <= 900
    while game.phase == "auction":
        advice, price = advise(game), game.state.auction.price
        bid = advice.action.do == "bid"
        assert price + advice.action.step <= advice.ceiling if bid else advice.ceiling <= price
        play(game, "bid 100" if game.waiting_on else advice.action)
        if game.waiting_on == 1 and game.phase == "auction":
            play(game, "bid 100")


def test_a_time_limit_counts_from_the_tables_pace():
    """Cash wins a game that ends soon, and hotels win a long one."""
    rich, limit = {"cash": 5500, "position": 20}, {"time_limit": 60}
    assets = HOTELS | dict.fromkeys((21, 24, 26, 31, 39, 11, 6), 1)
    game = game_at(rich, {"cash": 200}, assets=assets, settings=limit)
    game.state.turns, game.state.round, chances = 101, 51, []
    for game.seconds_played in (600, 3590):
        chances.append(mp.win_chances(game)[0])
    assert chances[0] < 0.6
    assert "time runs out in round" not in words(advise(game))
    assert mp.win_chances(play(game, "time_up"))[0] == pytest.approx(chances[1], abs=0.05)
    assert chances[1] > 0.8


def test_it_displays_in_a_notebook_with_names_as_text():
    game = game_at({"name": "<b>A"}, {"name": "<i>R"}, turn=1, assets={39: 0})
    html = advise(play(game, offer(1, 0, take=[39], pay=1)))._repr_html_()
    assert ("Winning chance" in html, "<i>" in html) == (True, False)


def test_giving_away_all_ones_cash_is_never_close():
    game = saved("unbuilt")
    advice = advise_on(game, offer(pay=game.players[0].cash))
    assert (advice.action, str(advice.words)) == (None, "Do not send this offer.")


def test_it_judges_an_offer_before_it_is_sent():
    game = game_at(assets={16: 0, 18: 0, 19: 1, 37: 1, 39: 0})
    good, bad = (
        advise_on(game, draft) for draft in (offer(take=[19], pay=200), offer(give=[39], ask=9))
    )
    assert (str(good.words), str(bad.words)) == (
        "This trade would help you.",
        "Do not send this offer.",
    )
    assert "It completes your Orange group." in words(good)
    assert "Rafi is unlikely to accept it." in words(good)
    assert "the Dark blue group." in words(bad)
    assert all(one.options[0].chance > one.options[1].chance for one in (good, bad))


def test_for_a_blank_form_it_suggests_an_offer_if_there_is_one():
    game = game_at({"cash": 3000}, assets={16: 0, 18: 0, 19: 1})
    assert advise_on(game, offer()).action.take.assets == (19,)
    assert advise_on(game_at(), offer()).action is None


def test_it_does_not_buy_into_a_group_whose_rest_is_not_for_sale():
    game = game_at({}, {}, {}, assets={16: 1, 21: 0} | dict.fromkeys((1, 18, 19, 23, 24), 2))
    state, draft = game.state, offer(take=[16], pay=200)
    hopeful, wary = (
        ByEstimate(Hard(game.board), state, state.players[0], holdouts).changes([draft])[0]
        for holdouts in ((), {2})
    )
    assert wary < hopeful


def test_a_suggested_offer_has_the_same_figures_in_the_form():
    game = play(game_at({"cash": 3000}, assets={16: 0, 18: 0, 19: 1}, dice=[[4, 6]]), "roll")
    advice = advise(game)
    assert (advice.action.do, "Rafi may accept it" in words(advice)) == ("offer", True)
    in_form = advise_on(game, advice.action)
    assert [option.chance for option in advice.options] == pytest.approx(
        [option.chance for option in in_form.options], abs=0.011
    )


def test_it_speaks_of_building_before_the_roll_too():
    advice = advise(game_at({"position": 25}, assets=dict.fromkeys((16, 18, 19), 0)))
    assert (advice.action.do, advice.options[0].actions[-1].do) == ("build", "roll")


def test_it_names_the_group_that_a_trade_hands_to_the_rival():
    game = game_at(assets={16: 0, 18: 0, 34: 0, 19: 1, 31: 1, 32: 1})
    advice = advise_on(game, offer(give=[34], take=[19]))
    assert "it gives Rafi the whole Green group" in words(advice)
