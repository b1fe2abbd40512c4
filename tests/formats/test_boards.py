import pytest

import monopoly_panel as mp
from monopoly_panel.formats.boards import THEMES
from tests.support.games import BOARDS


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_survives_plain_data(name):
    board = mp.load_board(name)
    assert mp.Board.from_dict(board.to_dict()) == board == mp.load_board(THEMES / f"{name}.toml")


def test_a_card_with_no_text_gets_one():
    data = mp.load_board("dhaka").to_dict() | {"chance": [{"action": "money", "value": -150}]}
    assert mp.Board.from_dict(data).to_dict()["chance"][0]["text"] == "Pay ৳150."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("price = 600", "price = -1", r"spaces\.1\.price: It must be from 0"),
        ("price = 600", "prise = 600", r'spaces\.1\.prise: .*Did you mean "price"'),
        ('colour = "brown"', 'colour = "beige"', r"spaces\.1\.colour: 'beige' is not known"),
        ("[40, 200, ", "[", r"spaces\.1\.rents: It needs 6 entries, not 4"),
        ("bail = 500", "bail = ", r"line 8: This is not valid TOML"),
        ("version = 1", "version = 2", "version: This is from a newer version"),
    ],
)
def test_a_broken_board_names_the_file_the_key_and_the_cause(tmp_path, old, new, message):
    text = (THEMES / "dhaka.toml").read_text("utf-8").replace(old, new, 1)
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(mp.BoardError, match=rf"mine\.toml: {message}"):
        mp.load_board(tmp_path / "mine.toml")


@pytest.mark.parametrize("source", ["dhaak", "", "no/such.toml", "x" * 9000, 7, None, "a.\0"])
def test_what_is_no_board_is_refused(source):
    with pytest.raises(mp.BoardError):
        mp.load_board(source)
