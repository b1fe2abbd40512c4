"""What the table does for a player, without a browser."""

from dataclasses import replace

import pytest

import monopoly_panel as mp
from monopoly_panel.engine.words import Verb
from monopoly_panel.models.auto_play import AutoPlay
from monopoly_panel.models.drivers.reuse import Drivers
from monopoly_panel.offline.autosave import uploaded_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import human_seats
from monopoly_panel.ui.application import App
from monopoly_panel.ui.navigation import Opening
from monopoly_panel.ui.routes import Place
from tests.support.clicks import ALL_ON, choose_auto_play, clicks_a_turn
from tests.support.games import game_at, offer, play, stalemate
from tests.support.socket_page import in_a_loop, serving, until

pytestmark = pytest.mark.usefixtures("library")


def table_of(game, second="Rafi"):
    return mp.play(["Asha", second], game=game, speed="instant")


def table_on(clock, game):
    """Its automatic moves come only when the test advances the clock."""
    (drivers := Drivers()).for_game(OfflineGame(game, human_seats(game), clock, "instant"))
    return App(Opening(Place("table")), drivers)


async def let_time_pass(clock, *pages):
    """Far longer than any automatic move waits. Then each page finishes its work."""
    clock.advance(5)
    for page in pages:
        await page.report()


def title(page):
    return page.values("Dialog", "heading")[0].get("title")


def moves(game):
    return [(action.seat, action.do) for action in game.history]


@pytest.mark.slow
@pytest.mark.newest
@in_a_loop
async def test_with_every_choice_on_a_turn_takes_at_most_two_and_a_half_clicks():
    assert 1 < await clicks_a_turn(ALL_ON, seed=1, rounds=15) <= 2.5


@in_a_loop
async def test_a_turn_ends_by_itself_for_that_player_alone_and_not_after_an_undo(clock):
    choose_auto_play("Fan", "asha", AutoPlay(end_turn=True, quiet_notices=True))
    game = game_at(assets={3: 1, 5: 0}, dice=[[1, 2], [2, 3]])
    async with serving(table_on(clock, game)) as open_page:
        page = await open_page("Fan")
        await page.press("Roll dice")
        await let_time_pass(clock, page)
        assert game.state.turn == 1
        assert "Asha paid Rafi $4" in str(page.values("Fragment", "markup"))
        await page.press("Undo")
        await let_time_pass(clock, page)
        assert game.state.turn == 0
        await page.press("End turn", "Roll dice")
        assert (title(page), moves(game)[1:]) == ("Rent Due!", [(0, "end_turn"), (1, "roll")])


@in_a_loop
async def test_a_turn_waits_for_a_dialog_in_another_tab(clock):
    choose_auto_play("Fan", "Asha", AutoPlay(end_turn=True))
    game = game_at(dice=[[4, 6]])
    async with serving(table_on(clock, game)) as open_page:
        page, other = await open_page("Fan"), await open_page("Fan")
        await other.press("Build")
        await page.press("Roll dice")
        await let_time_pass(clock, page, other)
        assert game.state.turn == 0
        await other.press("Close")
        await let_time_pass(clock, page, other)
        assert moves(game) == [(0, "roll"), (0, "end_turn")]


@in_a_loop
@pytest.mark.parametrize(
    ("cash", "limit", "bids"), [(350, "", 0), (1500, "৫৫০", 1), (1500, "10%", 0)]
)
async def test_the_table_bids_up_to_a_sum_and_passes_for_whoever_cannot(cash, limit, bids):
    choose_auto_play("Fan", "Asha", AutoPlay(bid_up_to=limit))
    game = game_at({"cash": cash, "position": 36}, dice=[[1, 2]], openings=[80])
    async with serving(table_of(play(game, "roll", "auction"))) as open_page:
        page = await open_page("Fan")
        await until(lambda: game.waiting_on == 1)
        await page.report()
        await page.press("+100")
        await until(lambda: game.state.owners[39] == 1)
    assert moves(game).count((0, "bid")) == bids


@in_a_loop
async def test_with_free_bids_a_limit_is_neither_spent_at_once_nor_shown_to_the_next_bidder():
    game = game_at(dice=[[2, 4]], openings=[64], settings={"free_bids": True})
    async with serving(table_of(play(game, "roll", "auction"))) as open_page:
        page = await open_page()
        page.type_in("Your own sum", "90%")
        await page.press("Bid up to that for me")
        await until(lambda: game.waiting_on == 1)
        assert game.state.auction.price == 65
        await page.report()
        await page.press("Bid up to that for me")
        assert "First type a whole number." in str(page.values("Fragment", "markup"))


@in_a_loop
@pytest.mark.parametrize("is_bot", [True, False])
async def test_no_offers_from_bots_leaves_a_humans_offer_to_be_answered(is_bot):
    choose_auto_play("Fan", "Asha", AutoPlay(no_bot_offers=True))
    game = play(game_at(assets={39: 0}, turn=1), offer(1, 0, take=[39], pay=1))
    async with serving(table_of(game, mp.Bot() if is_bot else "Rafi")) as open_page:
        page = await open_page("Fan")
        await until(lambda: (0, "decline") in moves(game) if is_bot else title(page) == "Trade")
        assert (title(page) == "Trade") != is_bot


@in_a_loop
@pytest.mark.parametrize(("cash", "ask"), [(1500, 0), (1500, 90), (200, 0)])
async def test_one_press_makes_the_offer_that_a_bot_asked_for(cash, ask):
    game = game_at({"cash": cash}, assets={39: 1, 34: 0, 5: 0})
    table = table_of(game, mp.Bot())
    async with serving(table) as open_page:
        page = await open_page()
        table.apply(offer(take=[39], ask=ask))
        await page.press("Make that offer")
        await until(lambda: game.state.owners[39] == 0)


@in_a_loop
async def test_a_stalemate_is_offered_once_and_stays_in_the_menu():
    game = stalemate()
    table = table_of(game)
    async with serving(table) as open_page:
        page = await open_page()
        await page.press("Keep playing", "Roll dice", "Undo")
        assert title(page) is None
        await page.press("Menu", "Finish on net worth?", "Finish now")
        await until(lambda: "Undos: 1" in str(page.values("Fragment", "markup")))
        assert game.winner == max((0, 1), key=game.net_worth)
    assert uploaded_game(table.model.driver.offline.to_bytes()).undos == 1


@in_a_loop
async def test_with_undo_off_nothing_takes_a_roll_back():
    table = table_of(play(game_at(settings={"undo": False}, dice=[[4, 6]]), "roll"))
    async with serving(table) as open_page:
        page = await open_page()
        await page.press("Menu", "Replay")
        await until(lambda: page.button("Next move"))
        assert page.button("Play on from here") is None
    with pytest.raises(mp.IllegalAction, match="Undo is off"):
        table.model.undo()


@in_a_loop
async def test_a_limit_acts_only_once_confirmed_and_outlives_a_reload_until_stopped(clock):
    game = play(game_at(dice=[[2, 4]], openings=[60]), "roll", "auction")
    async with serving(table_on(clock, game)) as open_page:
        page = await open_page("Fan")
        await page.press("Menu", "A quicker game")
        page.type_in("Bid for me up to", "9")
        await page.report()
        await let_time_pass(clock, page)
        assert len(game.history) == 2
        await page.press("Close", "Close")
        page.type_in("Your own sum", "9")
        await page.press("Bid up to that for me")
        assert "The next bid is already $160." in str(page.values("Fragment", "markup"))
        page.type_in("Your own sum", "900")
        await page.press("Bid up to that for me")
        page.close()
        page = await open_page("Fan")
        await let_time_pass(clock, page)
        assert moves(game)[2:] == [(0, "bid")]
        await page.press("+100", "Stop")
        await let_time_pass(clock, page)
        assert (moves(game)[2:], game.waiting_on) == ([(0, "bid"), (1, "bid")], 0)


@in_a_loop
async def test_no_offers_from_bots_still_shows_the_answer_to_ones_own():
    choose_auto_play("Fan", "Asha", AutoPlay(no_bot_offers=True))
    game = play(game_at(assets={39: 1}), offer(take=[39], pay=1))
    game.apply(replace(offer(1, 0, give=[39], ask=900), do=Verb.COUNTER))
    async with serving(table_of(game, mp.Bot())) as open_page:
        page = await open_page("Fan")
        assert "Rafi answers Asha with a counter-offer" in str(page.values("Fragment", "markup"))
