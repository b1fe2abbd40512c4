"""The table without a browser, for what depends on the order of clicks and refreshes."""

from io import BytesIO
from zipfile import ZipFile

import pytest

import monopoly_panel as mp
from monopoly_panel.ui.table.dialogs import winner
from tests.support.games import built, card, game_at, play
from tests.support.socket_page import in_a_loop, serving, until


def table_of(game, players):
    return mp.play(players, game=game, speed="instant")


def title(page):
    return page.values("Dialog", "heading")[0].get("title")


@in_a_loop
async def test_one_debtors_confirmation_is_not_put_to_the_next():
    players = {"position": 4}, {"cash": 0}, {"cash": 0}, {}
    game = play(game_at(*players, chance=card("birthday", 10), dice=[[1, 2]]), "roll")
    async with serving(table_of(game, list("ABCD"))) as open_page:
        page = await open_page()
        await page.press("Declare bankruptcy", "Yes, go bankrupt", "OK")
        assert (title(page), game.waiting_on) == ("Debt to Pay", 2)


@in_a_loop
async def test_a_second_click_before_the_answer_does_nothing():
    game = game_at({"cash": 190}, assets={1: built(0, 3), 3: 0}, dice=[[1, 3]])
    async with serving(table_of(play(game, "roll"), list("AB"))) as open_page:
        page = await open_page()
        await page.press("Raise it that way and pay", times=2)
        assert (game.state.buildings[1], game.state.debt) == (2, None)
        await page.press("Undo", times=2)
        assert game.history == [mp.Action(0, "roll"), mp.Action(0, "sell", 1)]


@in_a_loop
async def test_a_second_close_before_the_answer_closes_the_dialog_behind():
    async with serving(table_of(game_at(), list("AB"))) as open_page:
        page = await open_page()
        await page.press("Menu", "Keys")
        assert title(page) == "Keys"
        await page.press("Close", times=2)
        assert title(page) is None


@pytest.mark.logs_error("ZeroDivisionError")
@in_a_loop
async def test_a_bot_that_fails_in_an_auction_can_be_tried_again():
    moves = [mp.Action(1, "pass"), None]
    flawed = type("Flawed", (), {"choose": lambda *_: moves.pop() or 1 / 0})()
    game = play(game_at(dice=[[1, 2]]), "roll", "auction", "bid 100")
    async with serving(table_of(game, ["A", flawed])) as open_page:
        page = await open_page()
        await until(lambda: "ZeroDivisionError" in str(page.values("Fragment", "markup")))
        await page.press("Try again")
        await until(lambda: game.state.owners[3] == 0)


@in_a_loop
async def test_the_replay_of_a_huge_game_is_zipped(monkeypatch):
    monkeypatch.setattr(winner, "HUGE_GAME", 1)
    game = play(game_at(dice=[[4, 6]]), "roll", "end_turn", "resign")
    async with serving(table_of(game, list("AB"))) as open_page:
        name, content = await (await open_page()).download("Download the replay")
    page = ZipFile(BytesIO(content)).read("monopoly-replay.html").decode()
    assert (name, "Asha rolled 4 and 6" in page) == ("monopoly-replay.html.zip", True)


def words(page):
    return str(page.values("Fragment", "markup"))


@in_a_loop
async def test_a_double_click_on_a_bid_does_not_bid_for_the_next_person():
    game = play(game_at(dice=[[1, 2]]), "roll", "auction")
    async with serving(table_of(game, list("AB"))) as open_page:
        await (await open_page()).press("+500", times=2)
        assert game.history[2:] == [mp.Action(0, "bid", step=500)]


@in_a_loop
async def test_a_bankrupt_player_gets_their_place_and_can_skip_to_the_result():
    game = play(game_at({"cash": 0}, seats=3, dice=[[1, 3]], settings={"round_limit": 9}), "roll")
    table = mp.play(["Asha", mp.Bot(), mp.Bot()], game=game, speed="slow")
    async with serving(table) as open_page:
        page = await open_page()
        await page.press("Declare bankruptcy", "Yes, go bankrupt")
        await until(lambda: "You are out, in place 3 of 3." in words(page))
        await page.press("Skip to the result")
        await until(lambda: page.shows("Were the dice fair?"))


@pytest.mark.usefixtures("library")
@in_a_loop
async def test_a_tip_shows_once():
    game = game_at(dice=[[1, 2], [2, 4]])
    async with serving(table_of(game, list("AB"))) as open_page:
        page = await open_page()
        await page.press("Roll dice")
        assert "Buy when you can" in words(page)
        await page.press("Buy", "End turn", "Roll dice")
        assert (title(page), "Buy when you can" in words(page)) == ("Buy Property?", False)
