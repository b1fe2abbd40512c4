"""Games in real JupyterLab, with no internet."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.browser import button, click, expect_line, play_against_the_bot, play_to_the_end
from tests.support.learner import take_lesson
from tests.support.notebooks import run_cell, write_notebook
from tests.support.servers import ROOT, jupyter, wait_until

HOSTED_APP = str(ROOT / "tests" / "support" / "hosted_app.py")
AGAINST_A_BOT = f"import runpy\ntable = runpy.run_path({HOSTED_APP!r})['table']()\n"
BESIDE_RX = ROOT / "tests" / "support" / "rx_app.py"
RUN_AGAIN = "run the cell again"


@pytest.mark.newest
def test_a_game_is_played_to_its_winner_with_an_expression_beside_it(notebook):
    page = notebook(BESIDE_RX.read_text("utf-8"), "print('Cash:', table.game.players[1].cash, '.')")
    cell = run_cell(page, 0)
    click(cell, "Roll dice")
    expect_line(cell, "Asha rolled")
    play_to_the_end(cell)
    printed = run_cell(page, 1).get_by_text(re.compile(r"^Cash: \d+ \."))
    cash = int(printed.text_content().split()[1])
    expect(cell.get_by_text(f"Twice the bot's cash is {2 * cash}.")).to_be_visible()
    # Panel's own Column and pane ask for their stylesheets.
    page.troubles[:] = [text for text in page.troubles if "/dist/" not in text]


@pytest.mark.parametrize("comms", ["default", pytest.param("ipywidgets", marks=pytest.mark.lowest)])
def test_a_game_against_a_bot_and_what_a_restart_leaves_of_it(notebook, comms):
    page = notebook(f"import panel as pn\npn.config.comms = {comms!r}\n{AGAINST_A_BOT}table")
    cell = run_cell(page, 0)
    play_against_the_bot(cell)
    click(cell, "Menu", "Home", "Play here")
    expect(cell.get_by_label("Name of player 1")).to_have_value("Player 1")
    expect(cell.get_by_text(RUN_AGAIN)).to_have_count(0)
    page.get_by_role("button", name="Restart the kernel", exact=True).click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(cell.get_by_text(RUN_AGAIN)).to_be_visible()
    expect(button(run_cell(page, 0), "Continue the last game")).to_be_visible()


def test_bots_that_move_before_a_slow_page_is_up_lose_it_nothing(notebook):
    page = notebook(
        "import monopoly_panel as mp\n"
        "mp.play([mp.Bot(), mp.Bot()], seed=1, speed='instant', settings={'round_limit': 3})"
    )
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    expect_line(run_cell(page, 0), "won as the richest")


@pytest.mark.parametrize("comms", ["default", "ipywidgets"])
def test_the_notebook_that_builds_a_table_of_its_own(notebook, comms):
    first, second = nbformat.read(ROOT / "notebooks" / "reactive.ipynb", as_version=4).cells[1:3]
    source = first.source.replace('speed="fast"', 'speed="fast", seed=1, board="classic"')
    page = notebook(f"import panel as pn\npn.config.comms = {comms!r}\n{source}", second.source)
    run_cell(page, 0)
    cell = run_cell(page, 1)
    click(cell, "Roll dice", "Buy", "End turn")
    expect(cell.locator(".space[data-heat]")).to_have_count(3)
    expect(cell.locator(".player .chips i")).to_have_count(2)
    expect(cell.locator("canvas").first).to_be_visible()
    expect(button(cell, "Roll dice")).to_be_enabled()
    asha = cell.locator(".live-chances li b").first
    wait_until(lambda: cell.get_by_text(f"a {asha.text_content()} chance of winning").count())
    page.get_by_role("button", name="Restart the kernel", exact=True).click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(cell.get_by_text(RUN_AGAIN)).to_be_visible()
    # With ipywidgets, Panel's own layout asks for its stylesheets.
    cell.page.troubles[:] = [text for text in cell.page.troubles if "/dist/" not in text]


def test_a_lesson_and_the_odds(notebook):
    page = notebook("import monopoly_panel as mp\nmp.learn(6)", "mp.show_odds()", "mp.learn(19)")
    run_cell(page, 0)
    take_lesson(page, 6)
    expect(run_cell(page, 1).locator("canvas").first).to_be_visible()
    typed = run_cell(page, 2)
    typed.get_by_label("Your answer").fill("1/40")
    page.keyboard.press("Enter")
    expect(typed.get_by_text("would soon stop mattering")).to_be_visible()


@pytest.mark.newest
def test_a_reviews_chart_moves_its_board(notebook):
    page = notebook(
        "import monopoly_panel as mp\ngame = mp.Game(['Asha', 'Rafi'], seed=1)\n"
        "while game.state.turns < 9: game.apply(mp.Bot().choose(game))\nmp.review(game)"
    )
    cell = run_cell(page, 0)
    cell.locator(".bk-Canvas").first.click(position={"x": 5, "y": 60})
    click(cell, "Autoplay")
    expect(cell.locator(".board")).to_have_attribute("data-move", "2")


def test_two_tables_are_independent_and_a_cell_run_again_stops_its_old_one(notebook):
    page = notebook(
        "import monopoly_panel as mp\ntables = []",
        "tables.append(mp.play([mp.Bot(), mp.Bot()], speed='fast'))\ntables[-1]",
        "other = mp.play(['Asha', 'Rafi'], board='classic', seed=1, speed='instant')\nother",
        "print('running:', [table.model.driver.has_viewers for table in tables],"
        " other.model.moves)",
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
            page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(
                state="attached"
            )
            click(run_cell(page, 0), press)
            expect_line(page, "Nila rolled")
            assert page.locator(".app").evaluate("node => node.scrollWidth <= node.clientWidth")
            # Notebook 7 reports this about its own settings.
            page.troubles[:] = [text for text in page.troubles if "reading 'schema'" not in text]


@pytest.mark.newest
def test_a_change_that_travels_with_a_message_is_not_lost(notebook):
    cell = run_cell(notebook("import monopoly_panel as mp\nmp.edit_board('world')"), 0)
    for tab, field in (("Money", "Bail"), ("Spaces", "Price")):
        button(cell, tab).evaluate("tab => { tab.click(); dispatchEvent(new Event('online')); }")
        expect(cell.get_by_label(field)).to_be_visible()


def test_two_cells_edit_one_board_and_its_file_goes_out_and_in(notebook):
    page = notebook("import monopoly_panel as mp\nmp.edit_board('world')", "mp.edit_board()")
    first = run_cell(page, 0)
    first.get_by_label("Name", exact=True).fill("Our lane")
    expect(button(first, "Undo")).to_be_enabled()
    second = run_cell(page, 1)
    expect(second.get_by_label("Name", exact=True)).to_have_value("Our lane")
    second.get_by_label("Price").fill("77")
    expect(second.locator(".space").nth(1)).to_contain_text("77")
    click(first, "Money")
    first.get_by_label("Bail").fill("9")
    expect(first.locator(".space").nth(1)).to_contain_text("77")
    with page.expect_download() as download:
        click(first, "Share", "Download as TOML")
    click(first, "Open")
    first.get_by_label("Or a file").set_input_files(download.value.path())
    expect(first.get_by_role("button", name="Edit: World Tour")).to_have_count(2)
