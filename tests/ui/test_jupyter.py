"""Games in real JupyterLab, with no internet."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.browser import click, expect_line, play_to_the_end
from tests.support.learner import take_lesson
from tests.support.servers import jupyter


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyter(folder) as server:
        server.folder = folder
        yield server


@pytest.fixture
def notebook(lab, visitor, request):
    def open_with(*sources):
        name = request.node.originalname
        write_notebook(lab.folder / f"{name}.ipynb", *sources)
        page = visitor(f"{lab.url}/lab/workspaces/{name}/tree/{name}.ipynb?token=test")
        page.get_by_text("| Idle").wait_for(timeout=90_000)
        return page

    return open_with


def run_cell(page, index):
    page.locator(".jp-Cell .cm-content").nth(index).click()
    page.keyboard.press("Control+Enter")
    return page.locator(".jp-Cell").nth(index)


def test_a_game_is_played_to_its_winner(notebook):
    page = notebook(
        "import monopoly_panel as mp\n"
        "table = mp.play(['Asha', mp.Bot('normal')], seed=4, speed='instant',"
        " settings=mp.Settings(starting_money=900))\ntable",
        "print('The winner is seat', table.game.winner)",
    )
    run_cell(page, 0)
    click(page, "Roll dice")
    expect_line(page, "Asha rolled")
    play_to_the_end(page)
    expect(run_cell(page, 1).locator(".jp-OutputArea")).to_contain_text("The winner is seat")


def test_a_lesson_and_the_odds(notebook):
    page = notebook("import monopoly_panel as mp\nmp.learn(6)", "mp.show_odds()")
    run_cell(page, 0)
    take_lesson(page, 6)
    expect(run_cell(page, 1).locator("canvas").first).to_be_visible()


def test_two_tables_are_independent_and_a_cell_run_again_stops_its_old_one(notebook):
    page = notebook(
        "import monopoly_panel as mp\ntables = []",
        "tables.append(mp.play([mp.Bot(), mp.Bot()], speed='fast'))\ntables[-1]",
        "other = mp.play(['Asha', 'Rafi'], board='classic', seed=1, speed='instant')\nother",
        "print('running:', [it.model.play_time.running for it in tables], other.model.moves)",
    )
    run_cell(page, 0)
    for _ in range(2):
        bots = run_cell(page, 1)
        expect_line(bots, "rolled")
    humans = run_cell(page, 2)
    click(humans, "Roll dice")
    expect_line(humans, "Asha rolled")
    expect(run_cell(page, 3)).to_contain_text("running: [False, True] 1")


def test_notebook_7_in_a_narrow_window_offers_continue_after_a_restart(tmp_path, visitor):
    cell = "import monopoly_panel as mp\nmp.play(['Nila', 'Sumon'], seed=1, speed='instant')"
    with jupyter(tmp_path, "notebook") as server:
        for name, press in (("before", "Roll dice"), ("after", "Continue the last game")):
            write_notebook(tmp_path / f"{name}.ipynb", cell)
            url = f"{server.url}/notebooks/{name}.ipynb?token=test"
            page = visitor(url, {"width": 820, "height": 900})
            page.get_by_text("Python 3 (ipykernel)").first.wait_for(timeout=90_000)
            page.wait_for_timeout(3000)
            click(run_cell(page, 0), press)
            expect_line(page, "Nila rolled")
            assert page.locator(".app").evaluate("node => node.scrollWidth <= node.clientWidth")
            # Notebook 7 reports this about its own settings.
            page.troubles[:] = [it for it in page.troubles if "reading 'schema'" not in it]
