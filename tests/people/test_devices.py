"""A link makes another browser the same person, and nothing else does."""

import pytest
import sqlalchemy as sa

from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.errors import RefusalError
from monopoly_panel.people import Device
from monopoly_panel.storage.items import Document
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.schema import metadata
from tests.support.classes import enrol, open_as_teacher, start_class
from tests.support.rooms import create, join, secret_of, wait_for


@pytest.fixture
def device(hub):
    return lambda name, address="home": Device(hub, secret_of(name), address)


def library_of(device):
    return Library(device.person, database=device.hub.database)


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda key: key.replace("-", " "),
        lambda key: f" {key.replace('-', '')}\n",
        lambda key: f"http://10.0.0.5:5006/?key={key}&fbclid=x",
        lambda key: key.translate(str.maketrans("23456789", "২৩৪৫৬৭৮৯")),
    ],
)
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_key_is_read_however_it_is_typed(device, typed):
    laptop, phone = device("Laptop"), device("Phone")
    assert not wait_for(phone.has_things())
    wait_for(phone.follow(typed(laptop.link())))
    assert phone.person == laptop.person


def test_both_sets_of_things_are_joined(hub, device):
    laptop, phone, tablet = map(device, ("Laptop", "Phone", "Tablet"))
    wait_for(tablet.follow(phone.link()))
    for one, steps in ((laptop, {1: 5, 2: 1}), (phone, {2: 4})):
        library_of(one).boards.write(Document("same id"), {"by": one.secret})
        for lesson, step in steps.items():
            library_of(one).note_step(lesson, step, True)
    room, stale_tab = create(hub, "Phone"), library_of(phone)
    enrol(hub, "Nila", code := start_class(hub), phone="Phone")
    assert wait_for(phone.has_things())
    wait_for(phone.follow(laptop.link()))
    stale_tab.lessons.write(Document("late"), {})
    both = library_of(tablet)
    assert {both.boards.read(key).data["by"] for key in both.boards.ids()} == {
        laptop.secret,
        phone.secret,
    }
    assert (both.progress(), both.solved()[2]) == ({1: 5, 2: 4}, {1, 4})
    assert (both.lessons.ids(), room.live.room.seat_of(laptop.person)) == (["late"], 0)
    assert open_as_teacher(hub, code).classroom.find(laptop.person).name == "Nila"


def test_a_teacher_who_joined_her_own_class_by_mistake_gets_it_back(hub, device):
    enrol(hub, "Miss", code := start_class(hub), phone="Staff room")
    wait_for(device("Teacher").follow(device("Staff room").link()))
    [listed] = wait_for(ClassRegistry(hub).taught_by(device("Teacher").person))
    assert listed["code"] == code


def test_a_watcher_who_turns_out_to_be_a_player_has_the_seat(hub, device):
    code = (asha := create(hub, "Asha")).room.code
    join(hub, "New phone", code, watch=True)
    wait_for(device("Asha").follow(device("New phone").link()))
    room = asha.live.room
    assert (room.seat_of(device("Asha").person), room.spectators) == (0, [])


@pytest.mark.parametrize("signs_out", [False, True])
def test_a_replaced_link_is_dead_and_other_devices_can_be_signed_out(device, signs_out):
    first, second, thief = map(device, ("First", "Second", "Thief"))
    link = first.link()
    assert first.link() == link
    for other in (second, thief):
        wait_for(other.follow(link))
    old_links, person = [link, thief.link()], first.person
    second.replace_link(signs_out)
    for old in old_links:
        with pytest.raises(RefusalError, match="does not work"):
            wait_for(device("Late").follow(old))
    assert [one.person == person for one in (first, thief)] == [not signs_out] * 2
    assert [one.learns_of_sign_out() for one in (first, first, second)] == [signs_out, False, False]
    assert wait_for(first.has_things()) is False
    wait_for(first.follow(second.link()))
    assert first.person == second.person == person


def test_a_guesser_is_stopped_even_with_the_right_key(hub, device, clock):
    link = device("Asha").link()
    for number in range(hub.rates["address_codes"].amount):
        with pytest.raises(RefusalError, match="does not work"):
            device(f"Browser {number}", "cafe").person_behind("AAAA-AAAA-AAAA")
    with pytest.raises(RefusalError, match="Too many wrong tries"):
        device("Another", "cafe").person_behind(link)
    clock.advance(60)
    assert device("Another", "cafe").person_behind(link) == device("Asha").person


def test_the_database_has_no_secret_and_no_key(hub, device):
    teacher, asha = open_as_teacher(hub, start_class(hub)), device("Asha")
    hidden = asha.secret, asha.link(), teacher.link(secret_of("Teacher"))
    with hub.database.transaction() as connection:
        rows = [connection.execute(sa.select(table)).all() for table in metadata.tables.values()]
    assert [text for text in hidden if text in str([[*map(tuple, part)] for part in rows])] == []
