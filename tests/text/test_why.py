import pytest

from monopoly_panel.text.language import language
from monopoly_panel.text.why import why
from tests.support.games import action, built, card, game_at


@pytest.mark.parametrize(
    ("scenario", "move", "words"),
    [
        (
            {"assets": {1: 1, 3: 1}, "dice": [[1, 2]]},
            "roll",
            "Base $4, doubled because Rafi owns the whole group: $8.",
        ),
        ({"assets": {12: 1}, "dice": [[6, 6]]}, "roll", "12 × 4 = $48"),
        (
            {"assets": {37: {"owner": 0, "mortgaged": True}}},
            "unmortgage 37",
            "110% of $175 is $192",
        ),
        (
            {
                "assets": {1: built(0, 2), 3: built(0, 5)},
                "dice": [[3, 4]],
                "chance": card("repairs", {"house": 25, "hotel": 100}),
            },
            "roll",
            "Houses: 2 × $25. Hotels: 1 × $100. Together: $150.",
        ),
    ],
)
def test_the_arithmetic_has_this_games_numbers(scenario, move, words):
    game = game_at(**scenario)
    assert words in why(language(), game.state, game.apply(action(game, move))[-1])


@pytest.mark.parametrize("move", ["pay_bail", "use_jail_card"])
def test_leaving_jail_without_doubles_leads_to_an_ordinary_turn(move):
    game = game_at({"position": 10, "in_jail": True, "jail_cards": 1})
    assert "doubles earn another roll" in why(
        language(), game.state, game.apply(action(game, move))[-1]
    )
