"""Each way back to one's things, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, heading, phone, projector
from tests.support.games import position
from tests.support.rooms import stored_game
from tests.support.servers import monopoly_panel

pytestmark = pytest.mark.newest


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('people') / 'rooms.sqlite'}"


@pytest.fixture(scope="module")
def home(database):
    with monopoly_panel(database) as server:
        yield server


def private_link(page):
    return page.get_by_text(re.compile(r"^http://\S+key=")).text_content()


def start_a_game(page, name):
    click(page, "Play here")
    page.get_by_label("Name of player 1").fill(name)
    click(page, "Start game", "Roll dice")
    expect_line(page, f"{name} rolled")


def test_either_copy_of_the_secret_brings_a_person_back_and_so_does_a_link(home, visitor):
    start_a_game(laptop := visitor(home.url), "Asha")
    for forget in (lambda: laptop.evaluate("localStorage.clear()"), laptop.context.clear_cookies):
        forget()
        laptop.goto(home.url)
        expect(button(laptop, "Continue")).to_contain_text("Asha")
    click(laptop, "Use another device")
    fresh = visitor(link := private_link(laptop), **phone())
    assert "key=" not in fresh.url
    expect(button(fresh, "Continue")).to_contain_text("Asha")

    start_a_game(used := visitor(home.url), "Rafi")
    used.goto(f"{home.url}/?screen=devices")
    used.get_by_label("Your code").fill(link.partition("key=")[2].lower().replace("-", " "))
    click(used, "Use it", "Join them", "Saved games")
    expect(used.get_by_role("listitem")).to_have_count(2)

    click(laptop, "Replace the link", "Replace it, and sign out my other devices")
    expect(laptop.get_by_text("Your other devices are signed out")).to_be_visible()
    expect(fresh.get_by_text("This device was signed out")).to_be_visible()
    expect(button(fresh, "Continue")).to_have_count(0)
    fresh.goto(link)
    expect(fresh.get_by_text("That link or code does not work")).to_be_visible()


def test_a_player_on_a_new_phone_gets_her_seat(home, database, visitor, returning):
    code = stored_game(database, ["Asha", "Rafi"], position(dice=[[4, 6]]))
    rafi, new = returning(home.url, f"/?room={code}", "Rafi"), visitor(home.url, **phone())
    click(new, "Play online")
    new.get_by_label("Your name").fill("asha")
    new.get_by_label("Room code").fill(code.lower())
    click(new, "This is my seat")
    number = new.get_by_role("heading", name="Request").text_content().split()[1]
    expect(dialog(rafi, "Seat request")).to_contain_text(number)
    click(rafi, "Give the seat")
    click(new, "Roll dice")
    expect_line(rafi, "Asha rolled 4 and 6")


def test_the_host_sees_both_who_ask_for_one_seat(home, database, visitor, returning):
    link = f"/?room={stored_game(database, ['Asha', 'Rafi'])}"
    host = returning(home.url, link, "Asha", **phone(360, 640))
    nephew, owner = visitor(home.url + link), visitor(home.url + link, **phone(360, 640))
    nephew.get_by_label("Your name").fill("Tuhin")
    click(nephew, "Watch", "Menu", "I am Rafi")
    expect(dialog(host, "Seat request")).to_contain_text("Tuhin, who is watching, asks for Rafi's")
    owner.get_by_label("Your name").fill("Raf")
    click(owner, "This is my seat")
    expect(owner.get_by_text("No player in this room is called Raf.")).to_be_visible()
    owner.get_by_label("Your name").fill("Rafi")
    click(owner, "This is my seat")
    number = owner.get_by_role("heading", name="Request").text_content().split()[1]
    expect(dialog(host, "Seat request")).to_contain_text("Several people are asking")
    click(host.locator(".row", has_text=number), "Give the seat")
    expect(nephew.get_by_text("Your request was turned down.")).to_be_visible()
    expect(owner.locator(".player").last).to_contain_text("you")


def test_a_teacher_opens_her_class_elsewhere_and_lets_a_stranger_back_in(home, visitor):
    click(teacher := visitor(home.url), "Teach a class", "Start class")
    expect(teacher.get_by_text("keep that link")).to_be_visible()
    pupil = visitor(invitation := teacher.url, **phone())
    pupil.get_by_label("Your name").fill("Nila")
    click(pupil, "Join")
    expect(pupil.get_by_text("Nila · Monopoly class")).to_be_visible()
    pupil.close()
    click(teacher, "Teacher's link")
    staff_room = visitor(link := private_link(teacher))
    expect(staff_room.get_by_text("0 of 1 are here")).to_be_visible()
    assert staff_room.url == invitation
    wall = projector(teacher)
    expect(wall.get_by_text("Pupils: 1")).to_be_visible()
    expect(wall.get_by_text(link.partition("key=")[2])).to_have_count(0)

    click(stranger := visitor(invitation, **phone()), "I was in this class before", "Nila")
    heading(staff_room, "Waiting to get back in")
    click(staff_room, "Let them all in")
    expect(stranger.get_by_text("Nila · Monopoly class")).to_be_visible()

    teacher.goto(invitation)
    click(teacher, "Teacher's link", "Replace the link", "Replace it, and remove those who used it")
    expect(staff_room.get_by_text("The Teacher's link has been replaced")).to_be_visible()
