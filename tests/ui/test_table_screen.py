"""The table view without a browser, for what depends on the order of clicks and refreshes."""

import pytest

import monopoly_panel as mp
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.seat import seats_for
from monopoly_panel.ui.application import App
from tests.support.games import built, card, game_at, play


@pytest.fixture
def screen_at(clock):
    def make(game, players):
        app = App("table", table=LocalTable(game, seats_for(players, game), clock, speed="instant"))
        app._arrive()
        return app.screen

    return make


def press(choices, label, times=1):
    choice = next(it for it in choices.buttons if it["label"] == label)
    for _ in range(times):
        choices._handle_msg(choice["id"])


def answers(screen):
    return screen._dialog.prepare()[2]


def test_one_debtors_confirmation_is_not_put_to_the_next(screen_at):
    players = {"position": 4}, {"cash": 0}, {"cash": 0}, {}
    game = play(game_at(*players, chance=card("birthday", 10), dice=[[1, 2]]), "roll")
    screen = screen_at(game, list("ABCD"))
    for label in ("Declare bankruptcy", "Yes, go bankrupt", "OK"):
        press(answers(screen), label)
    assert (screen._dialog.heading["title"], game.waiting_on) == ("Debt to Pay", 2)


def test_a_second_click_before_the_refresh_does_nothing(screen_at):
    game = game_at({"cash": 190}, assets={1: built(0, 3), 3: 0}, dice=[[1, 3]])
    screen = screen_at(play(game, "roll"), list("AB"))
    screen.visit.run = lambda _: None
    press(answers(screen), "Raise it that way", times=2)
    assert game.state.buildings[1] == 2
    screen.refresh()
    press(screen._tools, "Undo", times=2)
    assert game.history == [mp.Action(0, "roll")]


def test_a_bot_that_fails_in_an_auction_can_be_tried_again(screen_at, clock):
    broken = type("Broken", (), {"choose": lambda *_: 1 / 0})()
    screen = screen_at(play(game_at(dice=[[1, 2]]), "roll", "auction", "bid 100"), ["A", broken])
    clock.advance(1)
    assert "ZeroDivisionError" in screen._players.markup
    press(screen._main, "Try again")
    assert screen.table.problem is None
