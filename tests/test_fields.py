import pytest

import monopoly_panel as mp


@pytest.mark.parametrize(
    ("call", "meant"),
    [
        (lambda: mp.Settings(start_money=1), "starting_money"),
        (lambda: mp.Game(["A", "B"], sed=1), "seed"),
        (lambda: mp.simulate(["easy"] * 2, game=1), "games"),
        (lambda: mp.play(lang="bn"), "language"),
        (lambda: mp.Bot(levl="hard"), "level"),
    ],
)
def test_a_misspelt_argument_gets_a_suggestion(call, meant):
    with pytest.raises(TypeError, match=f'Did you mean "{meant}"'):
        call()


@pytest.mark.parametrize("letter", ["^", "`", "a", "কি", "👍🏽"])
def test_a_name_is_as_long_as_a_reader_would_count_it(letter):
    assert mp.Game([letter * 24, "B"]).players[0].name == letter * 24
    for count in (25, 190):
        with pytest.raises(ValueError, match="24"):
            mp.Game([letter * count, "B"])
