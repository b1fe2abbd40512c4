import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import monopoly_panel as mp
from monopoly_panel.drawing.assets import theme
from monopoly_panel.drawing.looks import look_named
from monopoly_panel.formats.boards import board_from_text, board_toml
from tests.support.games import BOARDS


def luminance(colour):
    parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    ]
    return sum(part * weight for part, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def apps_own(name):
    return re.search(rf"--{name}: .*if-light, (#\w+).*if-dark, (#\w+)", theme()).groups()


@pytest.mark.parametrize("name", BOARDS)
def test_words_stand_out_in_light_and_in_dark(name):
    look = look_named(name)
    paper, ink, plate, title = look.board.values()
    pairs = [(ink, paper), (title, plate), ("#ffffff", plate)]
    for text in ("ink", "muted", "warning", "accent"):
        for background in look.page.keys() & {"ground", "paper", "field"}:
            pairs += zip(look.page.get(text) or apps_own(text), look.page[background], strict=True)
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_each_board_has_its_own_colours_and_picture():
    looks = [look_named(mp.load_board(name).look) for name in BOARDS]
    for part in ("board", "groups", "centrepiece"):
        assert len({str(getattr(look, part)) for look in looks}) == len(BOARDS)
    for look in looks:
        assert ElementTree.fromstring(unquote(look.centrepiece.partition(",")[2])).get("viewBox")


def test_a_board_keeps_the_look_that_it_extends_or_picks():
    assert mp.load_board({"extends": "world"}).look == "world"
    picked = mp.load_board({"extends": "world", "look": "Ancient"})
    assert board_from_text(board_toml(picked)).look == "ancient"
    with pytest.raises(mp.BoardError, match="look"):
        mp.load_board({"extends": "world", "look": "../dhaka"})
