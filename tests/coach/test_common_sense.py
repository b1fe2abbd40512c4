"""What any player knows, over seeded positions."""

from functools import cache
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import monopoly_panel as mp
from monopoly_panel.bots.expert.options import is_ahead
from monopoly_panel.coach.reasons import MUCH, between, factors, lead
from monopoly_panel.engine.rules.agenda import settle
from tests.support.games import NAMES, offer, play
from tests.support.servers import FILES

pytestmark = pytest.mark.slow


@cache
def positions():
    found = []
    for seed in range(12):
        rules = {"round_limit": 25} if seed % 4 == 3 else {}
        game = mp.Game(NAMES[: 2 + seed % 3], ("dhaka", "classic")[seed % 2], seed, rules)
        bots = [mp.Bot(level, seed) for level in ("easy", "normal", "easy", "normal")]
        while game.waiting_on is not None and game.state.turns < 120:
            found.append(game.public_copy())
            game.apply(bots[game.waiting_on].choose(game))
    return found


def games(*phases):
    def in_phases():
        found = [game for game in positions() if not phases or game.phase in phases]
        return st.integers(0, 10**6).map(lambda at: found[at * 7919 % len(found)].copy())

    return st.deferred(in_phases)


@given(games("roll", "end"), st.integers(0, 3), st.floats(0.001, 3))
@settings(max_examples=300)
def test_more_cash_and_a_lifted_mortgage_never_hurt(game, seat, share):
    player = game.state.players[seat % len(game.players)]
    chances = [mp.win_chances(game)[player.seat]]
    player.cash += int(share * game.board.start_money)
    chances.append(mp.win_chances(game)[player.seat])
    for position in sorted(player.assets & game.state.mortgaged):
        game.state.mortgaged -= {position}
        chances.append(mp.win_chances(game)[player.seat])
    assert all(later >= earlier - 1e-5 for earlier, later in pairwise(chances))


@given(games("roll", "end"), st.integers(0, 40), st.booleans())
@settings(max_examples=60)
def test_a_gift_is_taken(game, pick, is_cash):
    state = game.state
    giver, to = state.players[state.turn], state.seats_from(state.turn)[1]
    free = [at for at in sorted(giver.assets) if not state.family_is_built(at)]
    assume(giver.cash if is_cash else free)
    terms = {"pay": 1 + giver.cash * pick // 41} if is_cash else {"give": [free[pick % len(free)]]}
    advice = mp.advise(play(game, offer(giver.seat, to, **terms)))
    assert advice.action.do == "accept"
    assert not any(is_ahead(other.chance, advice.options[0].chance) for other in advice.options)


@given(games("end", "buy", "debt", "trade", "auction"))
@settings(max_examples=80)
def test_the_advice_is_never_clearly_worse_and_its_reasons_are_its_causes(game):
    advice = mp.advise(game)
    chosen, *others = advice.options
    assert advice.action == chosen.actions[0]
    assert max(option.chance for option in advice.options) - chosen.chance < 0.02
    for other in others[:2]:
        causes = {factor.words: factor for factor in factors(chosen.plan, other.plan)}
        for reason in between(chosen.plan, other.plan):
            left = lead(chosen.plan, other.plan, causes[reason])
            assert left <= (1 - MUCH) * (chosen.chance - other.chance) + 1e-5


@given(games("end", "buy", "debt"))
@settings(max_examples=30)
def test_following_a_plan_keeps_its_figure_and_leaves_the_cash_that_it_promised(game):
    seat = game.waiting_on
    game.state.players[seat].cash += game.board.start_money // 3 * (game.phase == "end")
    settle(game.state)
    advice = mp.advise(game)
    plan = advice.options[0]
    assume(plan.plan.is_sure and plan.actions[-1].do == "end_turn")
    for action in plan.actions:
        if game.waiting_on == seat and game.phase == "end":
            # Only an offer that has come within reach can change it, and that raises it.
            now = mp.advise(game).options[0]
            is_offer = now.action.do == "offer" and now.action != action
            assert (
                now.chance > plan.chance
                if is_offer
                else now.chance == pytest.approx(plan.chance, abs=1e-4)
            )
        game.apply(action)
    assert mp.win_chances(game)[seat] == pytest.approx(plan.chance, abs=1e-4)
    promised = [note.values["cash"].amount for note in advice.notes if "cash" in note.values]
    assert promised in ([], [game.players[seat].cash])


def test_a_factor_that_does_not_matter_is_not_given_as_a_reason():
    game = mp.Game.load(FILES / "positions" / "last-orange.json")
    buy, *_, skip = (option.plan for option in mp.advise(game).options)
    said = between(buy, skip)
    assert said
    assert len(factors(buy, skip)) > len(said)
