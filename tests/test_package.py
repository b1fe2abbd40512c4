import subprocess
import sys
import zipfile

import pytest
from nbclient import NotebookClient

from tests.support.notebooks import NOTEBOOKS, read_small, tagged
from tests.support.servers import ROOT


def python(*arguments, **options):
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_engine_needs_no_panel():
    script = """
import sys, monopoly_panel as mp
game = mp.Game(["Asha", "Rafi"]); game.apply(mp.Bot().choose(game)); game._repr_svg_()
print([name for name in ("panel", "bokeh", "param", "pettingzoo") if name in sys.modules])
"""
    assert python("-c", script).strip() == "[]"


@pytest.mark.server
def test_the_wheel_runs_outside_the_checkout(tmp_path):
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = """
import monopoly_panel as mp
from monopoly_panel.formats.boards import THEMES
mp.play(["Asha", mp.Bot()], board="ancient").__panel__().get_root()
print(THEMES)
"""
    assert python("-c", script, cwd=tmp_path / "site").strip().endswith("themes")
    themes = tmp_path / "site/monopoly_panel/themes"
    assert [
        len([*themes.glob(pattern)]) for pattern in ("*.toml", "looks/*.toml", "looks/*.svg")
    ] == [7] * 3


@pytest.mark.server
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_holds_no_widget_output(path, tmp_path):
    notebook = read_small(path)
    assert "application/javascript" not in path.read_text("utf-8")
    assert path.stat().st_size < 100_000
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert any(cell.get("outputs") for cell in notebook.cells)
    for exercise in tagged(notebook, "exercise"):
        assert "".join(output.text for output in exercise.outputs) == "Not answered yet.\n"
