import pytest

import monopoly_panel as mp
from monopoly_panel.coach.advice import advise, advise_on
from monopoly_panel.coach.reasons import percent
from monopoly_panel.odds.rolls import risk_of
from tests.support.games import NAMES, built, card, game_at, offer, play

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
    assert advice.chances[0][1] == max(chance for _, chance in advice.chances)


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
    (_, advised), (label, accepted) = advice.chances[0], advice.chances[-1]
    assert (advice.action.do != "accept", str(label)) == (True, "Accept the offer.")
    assert advised > accepted + 0.05


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_its_advice_is_the_experts_and_no_figure_argues_against_it(seed, monkeypatch):
    # A whole turn's risk is slow to count, and is tested by itself.
    monkeypatch.setattr("monopoly_panel.coach.advice.risk_of", lambda *at: risk_of(*at, False))
    game, expert, verbs = mp.Game(NAMES[:3], seed=seed), mp.Bot("expert"), set()
    bots = [mp.Bot(level) for level in ("hard", "normal", "easy")]
    while game.waiting_on is not None and game.state.turns < 90:
        advice = advise(game)
        verbs.add(advice.action.do)
        assert advice.action == expert.choose(game)
        assert all(chance <= advice.chances[0][1] for _, chance in advice.chances[1:])
        for reason in advice.reasons:
            if "high" in reason.values:
                assert reason.values["high"].amount > reason.values["low"].amount
        game.apply(bots[game.waiting_on].choose(game))
    assert {"buy", "roll", "end_turn", "build"} < verbs


def test_it_judges_an_offer_before_it_is_sent():
    game = game_at(assets={16: 0, 18: 0, 19: 1, 37: 1, 39: 0})
    good, bad = (
        advise_on(game, draft) for draft in (offer(take=[19], pay=200), offer(give=[39], ask=9))
    )
    assert (str(good.words), str(bad.words)) == (
        "This trade would help you.",
        "Do not send this offer.",
    )
    assert "you hold the whole group of New York Avenue" in words(good)
    assert "Rafi holds the whole group of Boardwalk" in words(bad)
    assert [advice.chances[0][1] > advice.chances[1][1] for advice in (good, bad)] == [True, True]


def test_for_a_blank_form_it_suggests_an_offer_if_there_is_one():
    game = game_at({"cash": 3000}, assets={16: 0, 18: 0, 19: 1})
    assert advise_on(game, offer()).action.take.assets == (19,)
    assert advise_on(game_at(), offer()).action is None


def test_a_street_is_worth_less_if_the_rest_of_its_group_is_not_for_sale():
    game = game_at({}, {}, {}, assets={16: 1, 21: 0} | dict.fromkeys((1, 18, 19, 23, 24), 2))
    draft = offer(take=[16], pay=200)
    hopeful = advise_on(game, draft)
    for pay in (1, 2, 3):
        play(game, offer(to=2, take=[1], pay=pay), "decline")
    wary = advise_on(game, draft)
    gains = [advice.chances[0][1] - advice.chances[1][1] for advice in (hopeful, wary)]
    assert gains[1] < gains[0] / 2
    assert ["keeps declining" in words(advice) for advice in (hopeful, wary)] == [False, True]


def test_the_experts_offer_has_the_same_figures_in_the_form():
    game = game_at({}, {}, {}, assets={16: 1, 1: 2, 18: 2, 19: 2}, dice=[[4, 6]] * 4)
    for pay in (1, 2, 3):
        play(game, offer(to=2, take=[1], pay=pay), "decline")
    advice = advise(play(game, *["roll", "end_turn"] * 3, "roll"))
    in_form = advise_on(game, advice.action)
    assert (advice.action.do, "keeps declining" in words(advice)) == ("offer", True)
    assert [chance for _, chance in advice.chances] == pytest.approx(
        [chance for _, chance in in_form.chances], abs=1e-5
    )
