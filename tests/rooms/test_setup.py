from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from limits.storage import memory

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.room import RoomList
from monopoly_panel.rooms import limits, setup
from monopoly_panel.storage.schema import metadata
from tests.support.rooms import admission, create, join, launch, open_tab, secret_of, wait_for


def refuses(reason):
    return pytest.raises(RefusalError, match=reason)


def test_a_code_forgives_case_and_spaces_and_may_be_a_link(hub):
    code = create(hub, "Asha").room.code
    join(hub, "Rafi", f" {code[:3].lower()} {code[3:]} ")
    assert len(join(hub, "Mita", f"http://localhost/app?room={code}").room.players) == 3
    with refuses("6 letters"):
        join(hub, "Nila", "abc")


def test_passwords_and_secrets_are_stored_hashed_and_guesses_are_limited(hub, new_process, clock):
    code = create(hub, "Asha", password="ilish-mach").room.code
    with hub.database.transaction() as connection:
        stored = str(
            [connection.execute(sa.select(table)).all() for table in metadata.tables.values()]
        )
    assert ("$argon2" in stored, "ilish-mach" in stored, secret_of("Asha") in stored) == (
        True,
        False,
        False,
    )
    for _ in range(hub.rates["visitor_passwords"].amount):
        with refuses("not the room's password"):
            join(hub, "Rafi", code, "guess", watch=True)
    with refuses("Too many wrong tries"):
        join(new_process(), "Rafi", code, "ilish-mach")
    clock.advance(61)
    assert join(hub, "Rafi", code, "ilish-mach").me.name == "Rafi"


def test_of_two_who_take_the_last_seat_one_is_told(hub, new_process):
    code = create(hub, "Asha", seats=2).room.code
    seen_with_a_free_seat = wait_for(new_process().find(code))
    join(hub, "Rafi", code)
    with refuses("Every seat"):
        seen_with_a_free_seat.commit(setup.join, "key", "Mita")
    assert [member.name for member in seen_with_a_free_seat.room.players] == ["Asha", "Rafi"]


def test_only_the_host_sets_up_and_a_change_clears_the_ready_marks(hub):
    asha = create(hub, "Asha")
    asha.do(setup.add_bot, "normal")
    with refuses("at least 2 humans"):
        launch([asha])
    rafi, stamp = join(hub, "Rafi", asha.room.code), asha.room.stamp
    terms = mp.load_board("world"), mp.Settings(auctions=False), 60, "fast"
    for intention in [
        (setup.configure, *terms),
        (setup.launch, stamp),
        (setup.kick, 1),
        (setup.add_bot, "normal"),
    ]:
        with refuses("Only the host"):
            rafi.do(*intention)
    rafi.do(setup.set_ready, True, stamp)
    asha.do(setup.configure, *terms)
    with refuses("just changed"):
        rafi.do(setup.set_ready, True, stamp)
    with refuses("Not ready yet"):
        asha.do(setup.launch, asha.room.stamp)
    launch([asha, rafi])
    assert (rafi.live.game.board.id, len(rafi.live.game.players)) == ("world", 3)


def test_a_kicked_player_stays_out(hub):
    asha = create(hub, "Asha")
    rafi = join(hub, "Rafi", asha.room.code)
    asha.do(setup.kick, rafi.me.id)
    assert "removed you" in str(rafi.why_gone)
    with refuses("removed you"):
        join(hub, "Rafi", asha.room.code)


def test_chat_has_limits(hub, clock, monkeypatch):
    monkeypatch.setattr(memory, "time", SimpleNamespace(time=clock.now))
    asha = create(hub, "Asha")
    with refuses("at most 300 characters"):
        asha.say("x" * 301)
    for _ in range(5):
        asha.say("'; DROP TABLE rooms; <b>")
    with refuses("Slow down"):
        asha.say("more")
    clock.advance(10.1)
    asha.say("more")
    assert [line["text"] for line in asha.live.chat][-2:] == ["'; DROP TABLE rooms; <b>", "more"]


def test_rooms_spectators_and_wrong_codes_are_limited(hub):
    code = create(hub, "Asha").room.code
    for number in range(20):
        join(hub, f"Fan {number}", code, watch=True)
        wait_for(admission(hub, "Rafi").create("Rafi", "Mine", 2))
        with refuses("no room with that code"):
            join(hub, "Mita", "000000")
    with refuses("at most 20 spectators"):
        join(hub, "Nila", code, watch=True)
    with refuses("Too many rooms"):
        create(hub, "Rafi")
    with refuses("Too many"):
        join(hub, "Mita", code)


def test_a_room_is_listed_only_by_choice_and_while_occupied_and_lasts_a_year(
    hub, new_process, clock
):
    asha, rooms = create(hub, "Asha", is_listed=True), RoomList(new_process())
    unlisted = create(hub, "Mita")
    close = rooms.subscribe()
    clock.advance(1)
    assert [room["code"] for room in rooms.hub.listing] == [asha.room.code]
    asha.close()
    unlisted.close()
    clock.advance(2)
    assert rooms.hub.listing == []
    close()
    clock.advance(364 * limits.DAY)
    assert wait_for(hub.find(asha.room.code))
    clock.advance(limits.DAY)
    with refuses("expired"):
        join(hub, "Asha", asha.room.code)
    create(hub, "Rafi")
    clock.advance(1)
    assert hub.store.load(asha.room.code, now=0) is None


def test_two_who_join_at_once_through_an_idle_process_both_get_in(hub, new_process):
    code, other = create(hub, "Asha").room.code, new_process()
    admitted = {
        name: wait_for(admission(other, name).join(name, code)) for name in ("Rafi", "Mita")
    }
    assert [open_tab(other, *pair).why_gone for pair in admitted.items()] == [None, None]
