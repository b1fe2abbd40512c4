"""Games in real JupyterLab, with no internet."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.browser import click, expect_line, play_to_the_end
from tests.support.learner import take_lesson
from tests.support.servers import jupyter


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
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / f"{name}.ipynb"
        )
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
