from itertools import pairwise

import monopoly_panel as mp
from monopoly_panel.engine.board import JAIL, STREETS
from tests.support.games import built, game_at, offer, play

HARD = mp.Bot("hard")
ORANGE = (16, 18, 19)


def at_end_of_turn(first=None, second=None, **rest):
    """Asha has rolled onto Free Parking."""
    asha = {"position": 17, **(first or {})}
    return play(game_at(asha, second or {}, dice=[[1, 2]], **rest), "roll")


def finish_turn(game):
    """Its moves, with any offer declined."""
    start = len(game.history)
    while game.state.turn == 0:
        play(game, "decline" if game.phase == "trade" else HARD.choose(game))
    return [action for action in game.history[start:] if action.seat == 0]


def test_it_auctions_what_no_rival_can_afford():
    game = play(game_at({"position": 36}, {"cash": 500}, board="dhaka", dice=[[1, 2]]), "roll")
    assert HARD.choose(game).do == "auction"


def test_it_stacks_houses_on_one_street():
    game = at_end_of_turn({"cash": 340}, assets=dict.fromkeys(ORANGE, 0))
    finish_turn(game)
    assert sorted(game.state.buildings[at] for at in ORANGE) == [0, 0, 3]


def test_it_mortgages_a_loose_street_to_build():
    game = at_end_of_turn({"cash": 40}, {"cash": 0}, assets=dict.fromkeys((*ORANGE, 31), 0))
    assert [action.do for action in finish_turn(game)] == ["mortgage", "build", "end_turn"]
    assert game.state.mortgaged == {31}


def test_it_keeps_cash_only_when_hotels_are_ahead():
    assets = dict.fromkeys(ORANGE, 0) | dict.fromkeys((26, 27, 29), built(1, 5))
    exposed = at_end_of_turn({"cash": 1000}, assets=assets)
    past_them = at_end_of_turn({"cash": 1000, "position": 37}, assets=assets)
    for game in (exposed, past_them):
        finish_turn(game)
    assert (exposed.players[0].cash, past_them.players[0].cash < 300) == (1000, True)


def test_it_leaves_jail_early_and_stays_once_a_rival_has_built():
    jailed = {"position": JAIL, "in_jail": True}
    assert HARD.choose(game_at(jailed)).do == "pay_bail"
    assert HARD.choose(game_at(jailed, assets=dict.fromkeys(ORANGE, built(1, 3)))).do == "roll"


def offers_to_a_refuser(game, rounds):
    """Each with its round. Nobody moves, so only the refusals change the position."""
    offers = []
    for number in range(rounds):
        game.state.turns += len(game.players)
        while (action := HARD.choose(game)).do == "mortgage":
            play(game, action)
        if action.do == "offer":
            offers.append((number, action))
            play(game, action, "decline")
    return offers


def test_one_on_one_it_buys_the_last_street_of_a_group():
    game = at_end_of_turn({"cash": 3000}, assets={16: 0, 18: 0, 19: 1})
    play(game, HARD.choose(game))
    assert play(game, mp.Bot("normal").choose(game)).state.owners[19] == 0


def test_it_pays_more_after_a_refusal_and_then_lets_the_matter_rest():
    game = at_end_of_turn({"cash": 3000}, assets={16: 0, 18: 0, 19: 1})
    offers = [made for _, made in offers_to_a_refuser(game, 40)]
    prices = [made.give.cash for made in offers]
    assert {made.take.assets for made in offers} == {(19,)}
    assert (prices, 2 <= len(prices) <= 3) == (sorted(set(prices)), True)


def test_it_asks_ever_less_often_of_someone_who_keeps_refusing():
    game, theirs = game_at(assets=dict.fromkeys(STREETS, 1)), sorted(STREETS)
    state, waits = game.state, []
    for street, next_street in pairwise(theirs[:11]):
        asked_at = play(game, offer(take=[street], pay=1), "decline").state.turns
        while game.memory.tries_before(state, *state.players, (next_street,)) is None:
            state.turns += len(state.players)
        waits.append((state.turns - asked_at) // len(state.players))
    assert waits == [0] * 6 + [1, 2, 3, 4]


def test_it_trades_several_assets_with_cash():
    assets = {16: 0, 18: 0, 19: 1, 21: 0, 23: 0, 24: 1, 5: 0, 12: 0}
    game = at_end_of_turn({"cash": 2500}, assets=assets)
    ((_, made),) = offers_to_a_refuser(game, 1)
    assert len(made.give.assets + made.take.assets) > 1
    assert made.give.cash + made.take.cash > 0
    assert mp.Bot("normal").choose(play(game, made)).do == "accept"
