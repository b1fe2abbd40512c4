import json

import monopoly_panel as mp
from monopoly_panel.cli import main
from tests.support.servers import FILES

BOARD = str(FILES / "board-1.toml")


def test_a_board_goes_to_a_code_and_back(capsys):
    assert main(["board", "code", BOARD]) == 0
    code, warnings = capsys.readouterr()
    assert "cannot carry taxes" in warnings
    assert main(["board", "check", code, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == mp.load_board(code).to_dict()


def test_bad_input_gets_one_line_and_a_failure(capsys, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_DATABASE", "")
    assert main(["board", "check", "none.toml"]) == main(["--database", "nonsense"]) == 1
    assert (
        capsys.readouterr().err.splitlines()[0]
        == "monopoly-panel: none.toml: There is no such file."
    )


def test_simulate(capsys, tmp_path):
    table = tmp_path / "games.csv"
    assert (
        main(
            ["simulate", "normal", "normal", "--games=6", "--rule=round_limit=5", f"--csv={table}"]
        )
        == 0
    )
    assert "median 10 turns, 0 unfinished" in capsys.readouterr().out
    assert len(table.read_text().splitlines()) == 7


def test_a_code_warns_of_its_losses_in_words(capsys):
    assert main(["board", "code", "ancient"]) == 0
    warnings = capsys.readouterr().err
    assert mp.load_board("ancient").spaces[4].name in warnings
    assert "Space(" not in warnings


def test_a_preset_with_a_time_limit_warns_that_a_simulation_has_no_clock(capsys):
    assert main(["simulate", "easy", "easy", "--games=1", "--preset=quick"]) == 0
    assert "round_limit" in capsys.readouterr().err


def test_a_hosted_lesson_with_a_slip_stops_the_server_at_its_start(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("MONOPOLY_PANEL_LESSONS", "")
    (slip := tmp_path / "slip.toml").write_text('title = "T"\nsteps = [{ text = "{paid}" }]')
    assert main(["--lesson", str(FILES / "lesson-2.toml"), "--lesson", str(slip)]) == 1
    assert "slip.toml: step 1.text: No move" in capsys.readouterr().err
