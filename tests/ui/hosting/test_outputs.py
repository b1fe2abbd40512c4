"""An output always shows something true: in real JupyterLab, saved, and exported."""

import re

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.support.browser import button, click, expect_line
from tests.support.notebooks import run_cell
from tests.support.servers import wait_until

BOTH_COMMS = pytest.mark.parametrize("comms", ["default", "ipywidgets"])
TABLE = "table = mp.play(['Asha', 'Rafi'], seed=7, speed='instant', settings={'turn_timer': 0})"
NUMBER = re.compile(r"^\d+\s*$")
IS_DRAWN = "image => image.complete && image.naturalWidth > 0"


def with_comms(comms):
    return f"import panel as pn\nimport monopoly_panel as mp\npn.config.comms = {comms!r}\n"


def command(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def save(page):
    page.get_by_role("button", name="Save and create checkpoint").click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)


def reload(page):
    page.reload()
    page.get_by_text("| Idle").wait_for(timeout=90_000)


@pytest.mark.newest
@BOTH_COMMS
def test_any_cell_shows_its_view_after_clearing_and_reloading(notebook, comms):
    page = notebook(with_comms(comms) + "mp.learn(2)", "mp.learn(4)", "pn.pane.Str('None of ours')")
    for index in (0, 1):
        expect(button(run_cell(page, index), "Roll dice")).to_be_visible()
    command(page, "Edit", "Clear Outputs of All Cells")
    save(page)
    reload(page)
    expect(run_cell(page, 2).locator(".jp-OutputArea").get_by_text("None of ours")).to_be_visible()
    click(cell := run_cell(page, 1), "Roll dice")
    expect_line(cell, "Asha rolled")
    expect(cell.locator("img")).to_be_hidden()
    # Panel's own pane asks for its stylesheets.
    page.troubles[:] = [text for text in page.troubles if "/dist/" not in text]


@pytest.mark.lowest
@BOTH_COMMS
def test_a_saved_notebook_is_small_and_has_the_last_position(notebook, lab, visitor, comms):
    moves = "while table.game.state.turns < 20: table.game.apply(mp.Bot().choose(table.game))"
    page = notebook(f"{with_comms(comms)}{TABLE}\ntable", f"{moves}\ntable.game.state.moves")
    click(cell := run_cell(page, 0), "Roll dice", "Buy")
    played = int(
        run_cell(page, 1).locator(".jp-OutputArea-output").get_by_text(NUMBER).inner_text()
    )
    expect(cell.locator(".board")).to_have_attribute("data-move", str(played))
    expect(cell.locator(".status")).to_have_text("Rafi's turn to roll.")
    expect(cell.locator(".player").first).not_to_contain_text("14,000")
    click(cell, "Roll dice")
    expect(cell.locator(".board")).to_have_attribute("data-move", str(played + 1))
    status = cell.locator(".status").text_content()
    wait_until(lambda: cell.locator("img").get_attribute("alt").startswith(status))
    save(page)
    assert page.path.stat().st_size < 100_000

    reload(page)
    expect(picture := page.get_by_alt_text(status)).to_be_visible()
    expect(page.get_by_text("To play, run this cell")).to_be_visible()

    # Another's notebook is not trusted, so JupyterLab runs none of its scripts.
    saved = nbformat.read(page.path, as_version=4)
    saved.cells.append(nbformat.v4.new_markdown_cell("From a colleague"))
    nbformat.write(saved, page.path)
    reload(page)
    expect(picture).to_be_visible()
    assert picture.evaluate(IS_DRAWN)

    (exported := lab.folder / f"{comms}.html").write_text(
        HTMLExporter().from_notebook_node(saved)[0], "utf-8"
    )
    for has_scripts in (True, False):
        reader = visitor(exported.as_uri(), java_script_enabled=has_scripts)
        expect(reader.get_by_alt_text(status)).to_be_visible()
        reader.troubles.clear()  # nbconvert's page asks for MathJax


def test_the_table_and_its_views_follow_the_theme(notebook):
    page = notebook(f"import monopoly_panel as mp\n{TABLE}\ntable", "mp.PlayersView(table)")
    for index in (0, 1):
        expect(run_cell(page, index).locator(".themed")).to_be_visible()
    for theme, dark in (("JupyterLab Dark", 2), ("JupyterLab Light", 0)):
        page.get_by_role("menuitem", name="Settings", exact=True).click()
        for item in ("Theme", theme):
            page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()
        expect(page.locator(".themed.dark")).to_have_count(dark)


def test_a_lesson_from_low_in_the_list_opens_in_view(notebook):
    page = notebook("import monopoly_panel as mp\nmp.learn()", "mp.learn(4)")
    cell = run_cell(page, 0)
    expect(button(run_cell(page, 1), "Roll dice")).to_be_visible()
    click(cell, "Start: The long run")
    expect(cell.get_by_role("heading", name="19.")).to_be_in_viewport()
    expect(cell.locator(".board")).to_be_in_viewport(ratio=0.8)
