import os
import random
import re
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil
import pytest

import monopoly_panel as mp
from monopoly_panel.analysis.result import wilson_interval
from monopoly_panel.analysis.workers import worker_pool
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.cli import main
from monopoly_panel.lab.contest.view import View, public_position

# No bot that behaves can lose on time, however slow the machine is.
PATIENT = {"move_seconds": 300, "load_seconds": 300, "progress": False, "seed": 1}
FIRST_MOVE = "def choose(game):\n    return game.legal_actions()[0]\n"


def test_the_standings_are_best_first_and_add_up():
    entrants = ["easy", "normal", "easy", mp.Bot(name="=Nila"), mp.Bot(name="easy 1")]
    result = mp.tournament(entrants, 20, seats=3, max_turns=120, **PATIENT)
    table, rows = result.standings, result.to_dataframe()
    assert (table.index.is_unique, table.win_rate.is_monotonic_decreasing) == (True, True)
    assert (table.games.tolist(), table.wins.sum(), table.forfeits.sum()) == ([12] * 5, 20, 0)
    assert (table.low.iloc[0], table.high.iloc[0]) == wilson_interval(table.wins.iloc[0], 12)
    assert table.mean_place.to_dict() == pytest.approx(rows.groupby("name").place.mean().to_dict())
    assert 0 < result.unfinished < 20
    assert "=Nila" in result._repr_html_()
    won = rows[rows.won & (rows.turns < 120)].iloc[0]
    assert result.game(won.game).winner == won.seat


def test_empty_seats_go_to_bots_that_are_not_ranked():
    result = mp.tournament(["normal"], 4, max_turns=8, fill="easy", **PATIENT)
    assert result.standings.games.to_dict() == {"normal": 4}
    assert "house easy 1, house easy 2, house easy 3" in str(result)


@pytest.mark.server
def test_a_seed_gives_the_same_games_on_any_workers(tmp_path, monkeypatch):
    class Gambler:
        """Local, as in a notebook cell. It draws on the global generator, and keeps a count."""

        moves = 0

        def choose(self, game):
            print("thinking")
            self.moves += 1
            assert self.moves <= game.state.moves + 1, "kept from another game"
            return random.choice(game.legal_actions())

    def rows(**options):
        result = mp.tournament([Gambler(), "easy"], 11, 2, max_turns=10, **PATIENT | options)
        assert result.forfeits.empty
        return result.to_dataframe().to_dict()

    with ThreadPoolExecutor(2) as threads:
        assert rows() == rows(workers=2) == rows(executor=threads)

    # The workers are running by now, with the path as it was.
    (tmp_path / "latecomer.py").write_text(FIRST_MOVE)
    monkeypatch.syspath_prepend(tmp_path)
    late = [import_module("latecomer").choose]
    assert mp.tournament(late, 1, max_turns=4, workers=2, **PATIENT).forfeits.empty


def test_each_fault_forfeits_only_that_game_and_is_named(tmp_path):
    def raises(game):
        return 1 / 0

    def steals(game):
        game.players[game.waiting_on].cash += 1
        return game.legal_actions()[0]

    def reprices(game):
        object.__setattr__(game.board.spaces[39], "price", 1)
        return game.legal_actions()[0]

    def stalls(game):
        return mp.Action(game.waiting_on, "offer", to=1 - game.waiting_on, take={"cash": 1})

    faults = [
        (reprices, "tampered", "changed the board"),
        (raises, "raised", r"ZeroDivisionError.*\(line \d+, in raises\)"),
        (lambda game: sys.exit(2), "raised", "SystemExit: 2"),
        (lambda game: os._exit(3), "crashed", "code 3"),
        (lambda game: mp.Action(game.waiting_on, "end_turn"), "illegal", "roll is due"),
        (lambda game: {"seat": 1 - game.waiting_on, "do": "resign"}, "illegal", "not yours"),
        (lambda game: None, "illegal", "returned None"),
        (steals, "tampered", "changed the game"),
        (stalls, "stalled", "2000 moves"),
    ]

    class Rogue:
        """The next fault in each game, and then none. It counts on disk, as processes end."""

        play = None

        def choose(self, game):
            if self.play is None:
                played = len([*tmp_path.iterdir()])
                (tmp_path / str(played)).touch()
                self.play = faults[played][0] if played < len(faults) else mp.Bot().choose
            return self.play(game)

    result = mp.tournament([Rogue(), "normal"], 10, 2, max_turns=6, **PATIENT)
    forfeits, rows = result.forfeits, result.to_dataframe()
    assert forfeits.game.tolist() == list(range(9))
    for row, (_, cause, detail) in zip(forfeits.itertuples(), faults, strict=True):
        assert (row.name, row.cause, bool(re.search(detail, row.detail))) == ("Rogue", cause, True)
    assert rows[rows.won].name.tolist()[:9] == ["normal"] * 9
    assert (rows.turns.iloc[-1], result.standings.forfeits["Rogue"]) == (6, 9)
    assert "Rogue forfeited 2 (raised), first in game 1" in str(result)


def test_a_bot_that_never_returns_is_stopped_and_the_others_play_on():
    def stuck(game):
        while True:
            with suppress(BaseException):
                threading.Event().wait()

    options, before = PATIENT | {"move_seconds": 0.2}, set(psutil.Process().children())
    result = mp.tournament([stuck, "easy", "normal"], 1, 3, max_turns=30, **options)
    assert result.forfeits[["name", "cause"]].to_numpy().tolist() == [["stuck", "timed out"]]
    assert (result.standings.index[-1], result.to_dataframe().turns[0]) == ("stuck", 30)
    assert set(psutil.Process().children()) <= before


def test_a_broken_bot_does_not_win_by_outlasting_the_others():
    def quits(game):
        return mp.Action(game.waiting_on, "resign")

    result = mp.tournament([lambda game: None] * 2 + [quits], 3, seats=3, **PATIENT)
    broken = result.standings.drop("quits")
    assert broken[["wins", "forfeits"]].to_numpy().tolist() == [[0, 3]] * 2


def test_a_bot_that_patches_the_package_harms_no_other(tmp_path):
    def vandal(game):
        type(game).legal_actions = lambda game: []
        return mp.Action(game.waiting_on, "resign")

    def honest(game):
        (tmp_path / str(os.getpid())).touch()
        return game.legal_actions()[0]

    assert mp.tournament([vandal, honest], 2, 2, max_turns=4, **PATIENT).forfeits.empty
    for pid in tmp_path.iterdir():
        pid.unlink()
    # Starting a process costs more than a game, so an unharmed one is kept.
    mp.tournament([honest, "easy"], 3, 2, max_turns=4, **PATIENT)
    assert len([*tmp_path.iterdir()]) == 1


def test_a_name_that_no_player_may_have_stops_nothing():
    result = mp.tournament([mp.Bot(name="a\0"), mp.Bot(name="b" * 40)], 1, 2, **PATIENT)
    assert set(result.standings.index) == {r"'a\x00'", "b" * 40}


def test_what_is_sent_to_a_bot_does_not_depend_on_the_dice_or_the_decks():
    first, second = (mp.Game(["A", "B"], seed=seed) for seed in (1, 2))
    assert first.state.decks != second.state.decks
    assert public_position(first.state) == public_position(second.state)


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.apply(game.legal_actions()[0]),
        lambda game: game.state.decks["chance"].rotate(),
        lambda game: game.state.owners.__setitem__(39, 0),
        lambda game: game.memory.declined.update({mp.Action(0, "roll"): 1}),
        lambda game: game.board.family.pop(39),
        lambda game: object.__setattr__(game.settings, "jackpot", True),
    ],
)
def test_looking_ahead_on_a_copy_is_fair_and_any_change_is_noticed(change):
    game = mp.Game(["A", "B"], mp.Board.from_dict(mp.load_board().to_dict()), seed=1)
    view = View(game.board, mp.Settings())
    given = view.show(public_position(game.state), Memory())
    given.copy().apply(mp.Bot().choose(given))
    assert (given.snapshot(), view.is_unchanged(given), view.is_spoilt) == (
        game.snapshot(),
        True,
        False,
    )
    change(given)
    assert view.is_spoilt or not view.is_unchanged(given)


def test_the_command_reports_the_files_that_do_not_load_and_ranks_the_rest(tmp_path, capsys):
    a_class = "class {}:\n    def choose(self, game):\n        return game.legal_actions()[0]\n"
    files = {
        "_shared": FIRST_MOVE,
        "=function": FIRST_MOVE,
        "আশা": a_class.format("Base") + "class Mine(Base): pass",
        "random": "from _shared import choose as bot",
        "empty": "",
        "exits": "raise SystemExit",
        "twins": a_class.format("One") + a_class.format("Two"),
        "typo": "def choose(game)",
    }
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source)
    table = tmp_path / "standings.csv"
    options = (
        f"--bot easy --games 2 --seats 2 --seed 1 --max-turns 6 --move-seconds 300 --csv {table}"
    )
    assert main(["tournament", str(tmp_path), *options.split()]) == 0
    printed, warned = capsys.readouterr()
    assert "typo.py is left out: SyntaxError" in warned
    assert "forfeited" not in printed
    assert dict(re.findall(r"(\w+).py was left out: (\w+(?:: It has \w+)?)", printed)) == {
        "empty": "ValueError: It has no",
        "exits": "SystemExit",
        "twins": "ValueError: It has several",
        "typo": "SyntaxError",
    }
    names = {line.split(",")[0] for line in table.read_text("utf-8-sig").splitlines()}
    assert names == {"name", "'=function", "আশা", "random", "easy"}


@pytest.mark.server
def test_the_command_runs_in_a_folder_whose_entrants_are_named_like_modules(tmp_path):
    for name in ("random", "json"):
        (tmp_path / f"{name}.py").write_text(FIRST_MOVE)
    options = "--games 1 --seats 2 --seed 1 --max-turns 4 --move-seconds 300 --workers 2"
    command = [Path(sys.executable).with_name("monopoly-panel"), "tournament", "."]
    done = subprocess.run(
        [*command, *options.split()], cwd=tmp_path, capture_output=True, check=True
    )
    assert (b"Traceback" in done.stderr, b"forfeited" in done.stdout) == (False, False)


def test_an_interrupt_ends_the_workers_in_the_middle_of_their_games(monkeypatch):
    def interrupt(future):
        raise KeyboardInterrupt

    pool = worker_pool(2)
    with monkeypatch.context() as patch:
        patch.setattr(Future, "result", interrupt)
        with pytest.raises(KeyboardInterrupt):
            mp.tournament([lambda game: threading.Event().wait()], 99, workers=2, **PATIENT)
    assert worker_pool(2) is not pool


def test_a_file_that_never_finishes_loading_is_left_out(tmp_path):
    (tmp_path / "slow.py").write_text("import time\ntime.sleep(10**6)")
    with (
        pytest.warns(UserWarning, match="more than 0.2 s to load"),
        pytest.raises(ValueError, match=r"no file could be loaded: slow\.py"),
    ):
        mp.tournament(tmp_path, load_seconds=0.2)


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"entrants": []}, "entrants"),
        ({"entrants": "nowhere"}, "nowhere: There is no such file or folder"),
        ({"entrants": ["hardd"]}, 'Did you mean "hard"'),
        ({"entrants": [threading.Lock().acquire]}, "acquire cannot be pickled"),
        ({"entrants": ["easy"] * 9, "games": 2}, "need at least 3"),
        ({"seats": 9}, "seats"),
        ({"move_seconds": 0}, "move_seconds"),
        ({"fill": "none"}, "fill"),
    ],
)
def test_bad_arguments_are_refused(bad, words):
    with pytest.raises(ValueError, match=words):
        mp.tournament(**{"entrants": ["easy"]} | bad)
