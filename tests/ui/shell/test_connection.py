"""A page comes back by itself: after a lock, a change of network, a lost update or a failure."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, phone, table_url
from tests.support.games import position
from tests.support.link import Link


@pytest.mark.parametrize(
    "mishap", [pytest.param(Link.cut, marks=pytest.mark.newest), Link.go_silent]
)
def test_an_offline_game_comes_back_where_it_was(visitor, server, mishap):
    with Link(server.port) as link:
        page = visitor(table_url(link, position(dice=[[1, 2]]), bots=[1]), **phone())
        click(page, "Roll dice")
        dialog(page, "Buy Property?")
        with page.expect_event("load", timeout=90_000):
            mishap(link)
        click(dialog(page, "Buy Property?"), "Buy")
        expect_line(page, "Asha bought Baltic Avenue")


def test_a_page_that_missed_an_update_catches_up(visitor, server, chromium):
    dropped = []

    def lose_first_move(socket):
        to_server = socket.connect_to_server()

        def pass_on(message):
            if not dropped and "Asha rolled" in message:
                dropped.append(message)
                message = json.dumps({"events": []})
            socket.send(message)

        to_server.on_message(pass_on)

    context = chromium.new_context()
    context.route_web_socket("**/ws*", lose_first_move)
    page = visitor(table_url(server, position(dice=[[4, 6]])), context=context)
    page.evaluate("window.neverReloaded = true")
    click(page, "Roll dice")
    expect(button(page, "End turn")).to_be_enabled()
    expect_line(page, "Asha rolled 4 and 6")
    assert (len(dropped), page.evaluate("window.neverReloaded")) == (1, True)


def test_a_screen_that_came_after_the_greeting_is_not_taken_for_a_stale_one(visitor, server):
    page = visitor("about:blank")
    with page.expect_websocket() as socket:
        page.goto(f"{server.url}/app?screen=online")
    page.get_by_label("Your name").fill("Asha")
    # A page that took its screen for a stale one would ask for it again before the second of these.
    for _ in range(3):
        socket.value.wait_for_event("framereceived", lambda frame: '"answer"' in str(frame))
    assert page.get_by_label("Your name").input_value() == "Asha"
