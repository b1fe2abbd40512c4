"""A program written against a release keeps working, and gets the same games."""

import json
import re

import pytest

import monopoly_panel as mp
from monopoly_panel.cli import main
from tests.support.promises import TABLES, arguments, examples, seeded_game
from tests.support.servers import FILES

NAMES = json.loads((FILES / "release-1" / "names.json").read_bytes())


@pytest.mark.parametrize("owner", NAMES)
def test_every_name_stays_with_its_arguments_and_any_new_one_is_optional(owner):
    example = examples()[owner]
    for name, then in NAMES[owner].items():
        value = getattr(example, name)
        if then is not None:
            now = arguments(value)
            added = [it for it in now if it not in then]
            assert [it for it in now if it in then] == then, name
            assert all(default or kind == "VAR_KEYWORD" for _, kind, default in added), name
            by_place = [it for it in then if it[1].startswith("POSITIONAL")]
            assert now[: len(by_place)] == by_place, name


@pytest.mark.parametrize(("board", "preset", "levels"), TABLES, ids=[it[0] for it in TABLES])
def test_a_seed_gives_the_same_dice_cards_and_moves(board, preset, levels, expected):
    for seed in range(4):
        assert seeded_game(board, preset, levels, seed) == expected["seeded"][f"{board} {seed}"]


def test_a_simulation_and_the_odds_come_out_the_same(expected):
    result = mp.simulate(["normal", "easy", "normal"], games=20, seed=5)
    assert {"wins": result.wins, "lengths": result.lengths} == expected["simulation"]
    for stay in (False, True):
        odds = mp.landing_odds("dhaka", stay_in_jail=stay)
        assert odds == pytest.approx(expected["odds"][str(stay)], abs=1e-11)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("", "--port --address --no-browser --database --public-url"),
        ("simulate", "--games --seed --max-turns --workers --board --preset --rule --csv"),
        ("board", "check code"),
        ("board check", "--json"),
    ],
)
def test_the_command_keeps_its_flags(command, words, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert set(words.split()) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))
