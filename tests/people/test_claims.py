"""Seats and pupils' places go to a new device only when the right person agrees."""

import re

import pytest

from monopoly_panel.classes import learning, teaching
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.cli import main
from monopoly_panel.errors import RefusalError
from monopoly_panel.people import Device
from monopoly_panel.rooms import claims, seats
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.keys import key_of
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.timing.clock import LoopClock
from tests.support.classes import enrol, open_as_teacher, open_class, start_class
from tests.support.games import position
from tests.support.rooms import admission, create, join, launch, move, open_tab, secret_of, wait_for

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def table(hub):
    """Asha is the host, and Nila watches."""
    code = (asha := create(hub, "Asha", password="cha")).room.code
    tabs = [asha, join(hub, "Rafi", code, "cha"), join(hub, "Mita", code, "cha")]
    launch(tabs, position(seats=3))
    return [*tabs, join(hub, "Nila", code, "cha", watch=True)]


def ask(hub, phone, name, code, password="cha"):
    return open_tab(hub, phone, wait_for(admission(hub, phone).ask_for_seat(name, code, password)))


def follow_link(hub, code, link, browser):
    return wait_for(
        ClassRegistry(hub).follow_link(code, link, key_of(secret_of(browser)), "school")
    )


@pytest.mark.parametrize(("name", "may_agree"), [(" rafi", {"Asha"}), ("Asha", {"Rafi", "Mita"})])
def test_only_the_host_gives_a_seat_and_only_another_player_gives_hers(hub, table, name, may_agree):
    phone = ask(hub, "New phone", name, table[0].room.code)
    claim, old = phone.my_claim, next(tab for tab in table if tab.me.name == name.strip().title())
    for tab in (phone, *(tab for tab in table if tab.me.name not in may_agree)):
        with pytest.raises(RefusalError, match="not yours to give"):
            tab.do(seats.give, claim)
    assert (phone.me, phone.why_gone, table[3].claims, old.claims) == (None, None, [], [claim])
    next(tab for tab in table if tab.me.name in may_agree).do(seats.give, claim)
    assert (phone.me.name, old.why_gone) == (name.strip().title(), claims.MOVED)
    if name == "Asha":
        move(phone, "roll")
        assert phone.is_host


def test_a_seats_owner_can_refuse_and_giving_it_refuses_rivals(hub, table):
    asha, rafi, _, nila = table
    first, second = (ask(hub, phone, "Rafi", asha.room.code) for phone in ("One", "Two"))
    nila.ask_for_seat("Rafi", "home")
    rafi.do(seats.refuse, refused := first.my_claim)
    with pytest.raises(RefusalError, match="answered"):
        asha.do(seats.give, refused)
    asha.do(seats.give, nila.my_claim)
    assert (first.why_gone, second.why_gone) == (claims.REFUSED, claims.REFUSED)
    assert (nila.me.name, asha.room.spectators, asha.claims) == ("Rafi", [], [])


def test_asking_needs_the_password_and_no_seat_and_is_rate_limited(hub, table):
    code = table[0].room.code
    with pytest.raises(RefusalError, match="not the room's password"):
        ask(hub, "Pest", "Rafi", code, "coffee")
    with pytest.raises(RefusalError, match="have a seat"):
        table[2].ask_for_seat("Rafi", "home")
    for _ in range(hub.rates["visitor_claims"].amount):
        ask(hub, "Pest", "Rafi", code)
    with pytest.raises(RefusalError, match="asked too often"):
        ask(hub, "Pest", "Rafi", code)
    assert len(table[0].claims) == 1


def test_one_press_lets_in_the_strangers_but_nobody_whose_name_is_disputed(hub, clock):
    teacher = open_as_teacher(hub, code := start_class(hub))
    pupils = [enrol(hub, name, code).membership for name in ("Asha", "Rafi", "Mita", "Nila")]
    pupils[0].do(learning.attempt, 0, "1/11", False)
    for pupil in pupils[:3]:
        pupil.close()
    phones = [open_class(hub, f"New phone {number}", code) for number in range(5)]
    for phone, pupil_id in zip(phones, (1, 2, 3, 3, 4), strict=True):
        phone.ask_back(pupil_id, "school")
    for other in (phones[0], pupils[3]):
        with pytest.raises(RefusalError, match="Only the teacher"):
            other.do(teaching.let_in, [phones[0].my_claim])
    clock.advance(2)
    teacher.do(teaching.let_in, teacher.undisputed())
    assert [phone.pupil_name for phone in phones] == ["Asha", "Rafi", "", "", ""]
    assert teacher.classroom.find(phones[0].key).mark(0).wrong == ("1/11",)
    teacher.do(teaching.turn_away, phones[4].my_claim)
    assert (phones[4].why_out, pupils[3].pupil_name) == (claims.REFUSED, "Nila")


def test_a_teachers_link_opens_that_class_only_and_can_be_replaced(hub, clock):
    code, other = start_class(hub), start_class(hub)
    link = (teacher := open_as_teacher(hub, code)).link(secret_of("Teacher"))
    pupil = enrol(hub, "Nila", code).membership
    with pytest.raises(RefusalError, match="Only the teacher"):
        pupil.do(teaching.add_link, key_of("AAAA-AAAA-AAAA"))
    for tried in ((code, "AAAA-AAAA-AAAA"), (code, ""), (other, link)):
        with pytest.raises(RefusalError, match="does not work"):
            follow_link(hub, *tried, "Nila")
    with pytest.raises(RefusalError, match="does not work"):
        Device(hub, secret_of("Colleague")).person_behind(link)
    follow_link(hub, code, link, "Colleague")
    colleague = open_class(hub, "Colleague", code, type(teacher))
    colleague.do(teaching.hold, 1)
    assert [row["code"] for row in wait_for(teacher.registry.taught_by(colleague.key))] == [code]
    teacher.do(teaching.replace_links, True)
    clock.advance(1)
    assert (colleague.role, teacher.link(secret_of("Teacher")) != link) == ("guest", True)
    with pytest.raises(RefusalError, match="does not work"):
        follow_link(hub, code, link, "Colleague")


def test_guessing_a_teachers_link_is_rate_limited(hub):
    code = start_class(hub)
    for _ in range(hub.rates["visitor_codes"].amount):
        with pytest.raises(RefusalError, match="does not work"):
            follow_link(hub, code, "AAAA-AAAA-AAAA", "Nila")
    with pytest.raises(RefusalError, match="Too many wrong tries"):
        follow_link(hub, code, "AAAA-AAAA-AAAB", "Nila")


def test_whoever_runs_the_server_lists_them_and_prints_links(database_url, monkeypatch, capsys):
    monkeypatch.setenv("MONOPOLY_PANEL_DATABASE", database_url)
    hub = Hub(shared_database(), LoopClock())
    code, room = start_class(hub), create(hub, "Asha").room.code
    assert main(["list"]) == 0
    listed = rf"class  {code} .* Class 7 \(pupils: 0\)\nroom   {room} .* Adda \(waiting: Asha\)\n"
    assert re.fullmatch(listed, capsys.readouterr().out)
    assert main(["link", code.lower(), "--public-url", "https://games.example/"]) == 0
    link = capsys.readouterr().out
    assert link.startswith(f"https://games.example/?class={code}&key=")
    assert follow_link(hub, code, link, "New").classroom.is_teacher(key_of(secret_of("New")))
    assert (main(["link", room]), "--player: Asha" in capsys.readouterr().err) == (1, True)
    assert main(["link", room, "--player", "asha"]) == 0
    person = Device(hub, secret_of("New")).person_behind(capsys.readouterr().out.split()[0])
    assert person == key_of(secret_of("Asha"))
