import textwrap
import zlib
from base64 import urlsafe_b64encode

import pytest

import monopoly_panel as mp
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.rules.opening import shuffled_decks
from monopoly_panel.engine.words import Phase
from monopoly_panel.formats.position_code import _COMMON
from tests.support.games import NAMES, play_out
from tests.support.servers import ROOT

STORED = (ROOT / "tests" / "files" / "position-1.txt").read_text().strip()


def test_every_phase_comes_back_with_its_legal_moves():
    game, phases = mp.Game(NAMES[:3], seed=7, settings=mp.Settings.preset("full_box")), set()
    while Phase.OVER not in phases:
        if game.phase not in phases or game.state.agenda:
            again = mp.Game.from_code(code := game.to_code(), seed=1)
            assert (again.snapshot(), again.settings) == (game.snapshot(), game.settings)
            assert (again.legal_actions(), again.to_code()) == (game.legal_actions(), code)
            assert len(code) < 600
        phases.add(game.phase)
        if game.winner is None:
            game.apply("auction" if game.state.moves == 1 else mp.Bot().choose(game))
    assert phases == set(Phase)


def test_it_says_nothing_of_the_dice_or_the_decks():
    game = play_out(mp.Game(NAMES[:2], seed=3), turns=20)
    other = game.copy()
    other.state.luck = Luck(99, fixed_dice=((6, 6),))
    other.state.decks = shuffled_decks(other.board, other.state.luck)
    assert other.to_code() == game.to_code()
    cards = [{"action": "jail"}, {"action": "money", "value": 5}, {"action": "jailcard"}]
    stacked = ({"players": NAMES[:2], "chance": deck} for deck in (cards, cards[::-1]))
    assert len({mp.Game.from_scenario(scenario).to_code() for scenario in stacked}) == 1


def test_the_seed_gives_the_dice():
    ends = [play_out(mp.Game.from_code(STORED, seed), turns=70).snapshot() for seed in (1, 1, 2)]
    assert ends[0] == ends[1] != ends[2]


def test_a_board_of_ones_own_travels_with_it():
    board = mp.load_board({"extends": "dhaka", "name": "আমাদের পাড়া", "spaces": {"Banani": "Home"}})
    assert mp.Game.from_code(mp.Game(["আশা", "Rafi"], board).to_code()).board == board


@pytest.mark.parametrize(
    "pasted",
    [
        STORED,
        f'\ufeff "{STORED}"\r\n',
        f"Look at this: `{STORED}` and tell me",
        f"{STORED} what would you do",
        f"https://example.org/app?position={STORED}&x=1",
        "\n> ".join(textwrap.wrap(STORED, 60, break_on_hyphens=False)),
        STORED.replace("_", "\\_"),
    ],
    ids=range(7),
)
def test_the_stored_code_opens_as_people_paste_it(pasted):
    asha = mp.Game.from_code(pasted).player("Asha")
    assert (asha.cash, len(asha.assets)) == (2995, 11)


def packed(content):
    packer = zlib.compressobj(zdict=_COMMON)
    return "MBP1." + urlsafe_b64encode(packer.compress(content) + packer.flush()).decode()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (STORED[:-9], "cut off"),
        (STORED[:40] + "AA" + STORED[42:], "damaged"),
        ("MBD1.abc", "starts with MBP1"),
        (None, "starts with MBP1"),
        (STORED.replace("MBP1", "MBP2"), "newer version"),
        (packed(b" " * 50_000_000), "larger than 1 MB"),
        (packed(b'{"board": "../../board.toml"}'), "board: .* is not known"),
        (packed(b'{"board": "dhaka", "state": {"players": 7}}'), "players: 7 is not a list"),
    ],
    ids=range(8),
)
def test_a_bad_code_is_refused_with_its_cause(code, words):
    with pytest.raises(mp.SaveError, match=words):
        mp.Game.from_code(code)
