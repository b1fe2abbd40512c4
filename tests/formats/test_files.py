"""Files as people really save them, and files that are nonsense."""

import copy
import json
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import monopoly_panel as mp
from monopoly_panel.errors import DataError
from monopoly_panel.formats.boards import board_from_text, board_toml
from monopoly_panel.formats.files import decode
from monopoly_panel.formats.lessons import load_lesson
from monopoly_panel.formats.mbd1 import seal, unseal
from tests.support.boards import odd_board
from tests.support.games import play_out
from tests.support.servers import FILES

READERS = {
    "board-1.toml": mp.load_board,
    "board.mbdseed.txt": mp.load_board,
    "scenario-1.toml": lambda path: mp.Game.from_scenario(path).state,
    "lesson-1.toml": lambda path: load_lesson(path).steps[-1].afterwards.state,
    "save-1.json": lambda path: mp.Game.load(path).state,
}


def test_a_board_gives_only_what_differs():
    board = mp.load_board(FILES / "board-1.toml")
    assert (board.id, board.salary, board.spaces[39].price, board.spaces[1].price) == (
        "custom",
        2500,
        4500,
        600,
    )
    assert board.card_text(board.chance[4]).endswith("Advance to Keane Bridge.")


def test_a_board_copied_from_a_chat_or_a_web_page_reads_the_same():
    text = (FILES / "board-1.toml").read_text("utf-8")
    copied = "```toml\n" + text.replace(" = ", "\xa0=\xa0") + "```\n"
    assert board_from_text(copied) == board_from_text(text)


@pytest.mark.parametrize("seed", range(5))
def test_a_board_survives_toml(seed):
    assert board_from_text(board_toml(odd_board(seed))) == odd_board(seed)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("utf-8", "\r")],
)
def test_any_usual_way_of_saving_reads_the_same(tmp_path, name, encoding, newline):
    (tmp_path / name).write_text((FILES / name).read_text("utf-8"), encoding, newline=newline)
    assert READERS[name](tmp_path / name) == READERS[name](FILES / name)


@given(
    st.lists(
        st.sampled_from(["আশা", "৳৳৳", "70 ℃, µm № ", "Café £", "“€”", "😀", "\n", "播柯", "***"])
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]),
)
def test_text_full_of_signs_is_read_as_it_was_written(words, encoding):
    content = f"# {''.join(words)}\nversion = 1\n".encode(encoding, "ignore")
    assert decode(content, 10_000) == content.decode(encoding)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = “Mine”", "line 1: It has curly quotes"),
        ('extends = "dhaka"\nsalary = 1,500', "line 2: Put a number with commas"),
        ('extends = "dhaka"\nsalery = 1', 'Did you mean "salary"'),
        ('extends = "dhaka"\nbail = "1,5"', "not a whole number"),
        ("a = " + "[" * 5000, "nested"),
        ("a." * 90_000 + "a = 1", "nested"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested"),
        ("a = 1\n" * 200_000, "larger than 1 MB"),
        ("a = " + "9" * 5000, "line 1"),
    ],
    ids=range(9),
)
def test_a_slip_or_an_excess_gets_its_cause(text, message):
    with pytest.raises(mp.BoardError, match=message):
        board_from_text(text)


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 45)
    | st.integers()
    | st.floats()
    | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


@st.composite
def mutated(draw, original):
    """The same data with one part replaced, chosen by a walk from the top."""
    data = node = copy.deepcopy(original)
    while True:
        key = draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and draw(st.integers(0, 5))):
            node[key] = draw(junk)
            return data
        node = node[key]


def loaded(name):
    return (json.loads if name.endswith("json") else tomllib.loads)(
        (FILES / name).read_text("utf-8")
    )


@pytest.mark.slow
@pytest.mark.newest
@settings(max_examples=300)
@given(
    mutated(unseal((FILES / "board.mbdseed.txt").read_text())).map(seal)
    | mutated(loaded("board-1.toml")).map(json.dumps)
    | st.text()
)
def test_a_fuzzed_board_plays_or_is_refused(text):
    try:
        board = board_from_text(text)
    except mp.BoardError:
        return
    assert play_out(mp.Game(["A", "B"], board, 1), turns=30).history


@pytest.mark.slow
@pytest.mark.newest
@pytest.mark.parametrize("name", ["scenario-1.toml", "lesson-1.toml", "save-1.json"])
@settings(max_examples=250)
@given(data=st.data())
def test_a_fuzzed_file_plays_or_is_refused(tmp_path, name, data):
    (tmp_path / name).write_text(json.dumps(data.draw(mutated(loaded(name)))))
    state = None
    with suppress(DataError):
        state = READERS[name](tmp_path / name)
    if state:
        game = play_out(mp.Game.from_state(state), turns=state.turns + 20)
        assert all(player.cash >= 0 for player in game.players)


@pytest.mark.parametrize(
    "content",
    [
        'currency = "৳"\nname = "Asha'.encode() + b'\x92s"',
        '\nname = "Łódź"'.encode("cp1250"),
        '\nname = "Białystok"'.encode("cp1250"),
        '\nname = "Москва"'.encode("cp1251"),
        '\nname = "Beşiktaş"'.encode("cp1254"),
    ],
)
def test_text_that_would_be_misread_is_refused_with_its_line(content):
    with pytest.raises(ValueError, match="line 2: It has letters that are not in UTF-8"):
        decode(content, 10_000)


def test_western_european_ansi_still_reads():
    text = 'name = "São Paulo, Zürich, España, l’Hôtel «Été», Malmö: £200"'
    assert decode(text.encode("cp1252"), 10_000) == text


@pytest.mark.parametrize("text", ['// mine\n{"extends": "dhaka"}', '{"name": "a//b", // mine\n}'])
def test_a_comment_in_json_is_named(tmp_path, text):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(ValueError, match="line 1: It has a comment that starts with a slash"):
        mp.load_board(tmp_path / "a.json")
