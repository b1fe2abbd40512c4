from itertools import product

import pytest

from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.odds.rolls import Risk, branches, risk_of
from tests.support.games import built, card, game_at, play

THROWS = [*product(range(1, 7), repeat=2)]
HOTELS = dict.fromkeys((16, 18, 19), built(1, 5))
BLANK = {"chance": card("money", 1), "chest": card("money", 1)}


def by_playing(player, rolls=(), **rest):
    """Every throw in turn, through the game's public moves, with each deck of one card."""
    short = ruin = 0
    for throw in THROWS:
        game = game_at(player, dice=[*rolls, throw], settings={"auctions": False}, **rest)
        for _ in range(len(rolls) + 1):
            play(game, "roll")
            if game.phase == "buy":
                play(game, "skip")
        if game.phase == "debt":
            then = 1, game.state.debt.amount > most_cash(game.state, game.players[0])
        elif game.phase == "roll" and game.waiting_on == 0:
            then = by_playing(player, (*rolls, throw), **rest)
        else:
            then = 0, 0
        short, ruin = short + then[0] / 36, ruin + then[1] / 36
    return short, ruin


@pytest.mark.parametrize(
    ("player", "decks"),
    [
        ({"position": 8, "cash": 300}, BLANK),
        ({"position": 0, "cash": 960}, BLANK | {"chance": card("goto", 19)}),
        ({"position": 10, "cash": 300, "in_jail": True, "jail_rolls": 2}, BLANK),
    ],
)
def test_a_turns_risk_is_what_every_throw_gives(player, decks):
    rest = {"assets": HOTELS | {5: 0, 39: 0, 37: 0, 35: 0, 34: 0, 32: 0, 31: 0}, **decks}
    risk = risk_of(game_at(player, **rest).state, 0)
    assert risk.short > 0.05
    assert (risk.short, risk.ruin) == pytest.approx(by_playing(player, **rest))


def test_each_card_of_a_deck_is_as_likely_as_any_other():
    decks = {"chance": [*card("goto", 19), *card("money", 1) * 3], "chest": BLANK["chest"]}
    state = game_at({"cash": 300}, assets=HOTELS, **decks).state
    assert sum(chance for chance, _ in branches(state)) == pytest.approx(1)
    assert risk_of(state, 0, with_doubles=False).short == pytest.approx(6 / 36 / 4)


def test_there_is_no_risk_after_a_players_last_roll():
    rest = {"assets": HOTELS, "dice": [[4, 6]], "settings": {"round_limit": 1}}
    assert risk_of(play(game_at({"cash": 1}, **rest), "roll").state, 0) == Risk()
