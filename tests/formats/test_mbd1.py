import textwrap

import pytest

import monopoly_panel as mp
from monopoly_panel.formats.boards import board_from_text, warnings_for_code
from monopoly_panel.formats.mbd1 import checksum, seal, unseal, write_code
from tests.support.games import BOARDS, card
from tests.support.servers import FILES

FILE = FILES / "board.mbdseed.txt"
CODE = FILE.read_text().strip()


def edited(edit):
    payload = unseal(write_code(mp.load_board("classic")))
    edit(payload)
    return mp.load_board(seal(payload))


def test_the_checksum_is_fnv_1a_over_utf_16_units():
    assert checksum("a") == 0xE40C292C
    first = (0x811C9DC5 ^ 0xD83D) * 0x01000193 % 2**32
    assert checksum("🐯") == (first ^ 0xDC2F) * 0x01000193 % 2**32


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "buet"])
def test_a_code_carries_the_assets_the_sums_and_the_cards(name):
    board = mp.load_board(name)
    before, after = board.to_dict(), mp.load_board(write_code(board)).to_dict()
    for data in (before, after):
        data["id"], data["spaces"] = (
            "",
            [space if "price" in space else space.get("tax") for space in data["spaces"]],
        )
    assert before == after


@pytest.mark.parametrize(
    "pasted",
    [
        "\r\n".join(textwrap.wrap(CODE, 60)),
        f"\ufeff  `{CODE}`\n",
        CODE[:13].upper() + "\u200b" + CODE[13:],
        FILE,
    ],
)
def test_a_code_reads_as_people_pass_it_on(pasted):
    assert mp.load_board(pasted).spaces[1].name == "জিন্দাবাজার"


@pytest.mark.parametrize(
    "damaged", [CODE[:-40], CODE[:900] + "A" + CODE[900:], "MBD1.", CODE.replace(".", ".0", 1)]
)
def test_a_damaged_code_says_so(damaged):
    with pytest.raises(mp.BoardError, match="damaged in copying"):
        mp.load_board(damaged)


def test_what_the_format_leaves_to_the_reader():
    def edit(payload):
        payload["m"][3:] = [554.5, 0, 0, 10, 4]
        payload["s"][0][2:7] = ["", "DBLUE", 99, 0, 0]
        payload["s"][2][3] = 333
        payload["c"] = [[{"text": "", "action": "money", "value": -2.5}], []]

    board = edited(edit)
    assert (board.spaces[4].tax, board.spaces[38].tax, board.start_money, board.bail) == (
        555,
        277,
        15000,
        0,
    )
    assert (board.utility_multipliers, board.chest) == ((10, 10), mp.load_board("classic").chest)
    assert (board.spaces[1].name, board.spaces[1].price, board.family[1]) == ("Space", 0, {1})
    assert (board.spaces[5].price, board.spaces[15].price, board.card_text(board.chance[0])) == (
        333,
        200,
        "Pay $2.",
    )


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data["c"]["ch"].insert(2, ["x", "goto", 45]), r"chance\[2\]\.value"),
        (lambda data: data["c"]["cc"].insert(0, ["x", "birthday", -5]), r"chest\[0\]\.value"),
        (lambda data: data["c"]["ch"].insert(1, ["x", "teleport", 0]), r"c\.ch\[1\].*teleport"),
        (lambda data: data["c"]["ch"].insert(1, ["x", "back", 13]), r"c\.ch\[1\].*1 to 12"),
        (lambda data: data["c"]["ch"].insert(1, ["x", "payeach", -1]), r"chance\[1\]\.value"),
        (lambda data: data["c"]["ch"].insert(1, ["x", "nearest", "moon"]), r"chance\[1\]\.value"),
        (lambda data: data["s"].pop(1), "Position 3 is missing"),
        (lambda data: data["s"].append(data["s"][0]), r"s\[28\]: Position 1 is given twice"),
        (lambda data: data["s"][0].pop(), r"s\[0\]: It needs 14"),
    ],
)
def test_nonsense_is_refused_by_its_row_or_card(edit, message):
    with pytest.raises(mp.BoardError, match=message):
        edited(edit)


def test_the_originals_newer_cards_are_read_and_written():
    rows = [["a", "back", 12], ["b", "payeach", 50], ["c", "nearest", "UTILity"]]
    board = edited(lambda data: data["c"].update(ch=[*rows, ["d", "nearest", "railroad"]]))
    assert [card.effect() for card in board.chance] == [
        {"action": "back", "value": 12},
        {"action": "pay_each", "value": 50},
        {"action": "nearest_utility", "times": 10},
        {"action": "nearest"},
    ]
    assert unseal(write_code(board))["c"]["ch"][:3] == [*rows[:2], ["c", "nearest", "utility"]]
    assert warnings_for_code(board) == []


def test_a_card_whose_multiple_is_lost_no_longer_speaks_of_it():
    board = mp.load_board(write_code(mp.load_board("buet")))
    assert len(board.chest) == 16
    assert board.card_text(board.chest[6]).endswith("Advance to the next station.")


def test_it_warns_of_what_a_code_cannot_carry():
    assert warnings_for_code(mp.load_board({"extends": "classic", "look": "dhaka"})) == []
    changes = {
        "chance": card("back", 13) + card("nearest", times=2),
        "spaces": {"4": {"name": "Zakat", "tax": 1}},
    }
    warnings = " ".join(
        map(str, warnings_for_code(mp.load_board({"extends": "classic", **changes})))
    )
    assert all(words in warnings for words in ("Zakat", "taxes", "left out: 1", "ordinary rent"))


@pytest.mark.parametrize("typed", [str(FILE), f'extends = "{FILE}"', "dhaka"])
def test_what_a_visitor_types_is_never_a_path(typed):
    with pytest.raises(mp.BoardError):
        board_from_text(typed)


@pytest.mark.parametrize("prefix", ["", "> ", ">> "])
def test_a_code_is_found_in_a_chatty_or_quoted_message(prefix):
    code = write_code(mp.load_board("world"))
    lines = ["Here is my board!", "Spaces are all renamed.", *textwrap.wrap(code, 70), "Enjoy"]
    assert board_from_text("\n".join(prefix + line for line in lines)) == mp.load_board(code)


@pytest.mark.parametrize("board_id", BOARDS)
def test_a_lost_look_and_cards_that_turn_english_are_announced(board_id):
    board = mp.load_board(board_id)
    read, said = mp.load_board(write_code(board)), str(warnings_for_code(board))
    fixed = [sum(bool(card.text) for card in one.chance + one.chest) for one in (board, read)]
    assert ("look is lost" in said) == (read.look != board.look)
    assert ("stays in English" in said) == (fixed[1] > fixed[0])
