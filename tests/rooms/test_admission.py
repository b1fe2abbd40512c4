"""Many people behind one address get in, and a guesser does not."""

import asyncio

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.rooms import intentions, limits, setup
from monopoly_panel.storage.places import LIMITS_VARIABLE
from monopoly_panel.text.language import language
from monopoly_panel.text.log import log_line
from tests.support.rooms import admission, create, join, wait_for

SCHOOL = "203.0.113.7"


def enter(hub, name, code, password=""):
    return wait_for(admission(hub, name, SCHOOL).join(name, code, password))


def test_seven_right_passwords_at_once_all_get_in(hub):
    code = (asha := create(hub, "Asha", password="cha")).room.code

    async def together():
        names = [f"Pupil {number}" for number in range(7)]
        await asyncio.gather(
            *(admission(hub, name, SCHOOL).join(name, code, "cha") for name in names)
        )

    wait_for(together())
    assert len(asha.room.players) == 8


def test_five_typos_and_then_the_right_password(hub):
    code = create(hub, "Asha", password="cha").room.code
    for _ in range(5):
        with pytest.raises(RefusalError, match="not the room's password"):
            enter(hub, "Rafi", code, "chaa")
    assert len(enter(hub, "Rafi", code, "cha").room.players) == 2


def test_a_guesser_with_many_browsers_is_stopped_and_a_seated_player_is_not(hub):
    code = create(hub, "Asha").room.code
    for number in range(hub.rates["address_codes"].amount):
        with pytest.raises(RefusalError, match="no room with that code"):
            enter(hub, f"Guesser {number}", "000000")
    for tried in ("000000", code):
        with pytest.raises(RefusalError, match="Too many wrong tries"):
            enter(hub, "Guesser", tried)
    assert enter(hub, "Asha", code).room.code == code


def test_a_host_sets_a_limit_and_a_wrong_one_is_named(new_process, monkeypatch):
    monkeypatch.setenv(LIMITS_VARIABLE, " Visitor-Codes = 1/minute ,")
    hub = new_process()
    for reason in ("no room with that code", "Too many wrong tries"):
        with pytest.raises(RefusalError, match=reason):
            enter(hub, "Rafi", "000000")
    for setting, reason in {"chats=1/minute": 'mean "chat"', "chat=lots": "as in chat=5"}.items():
        monkeypatch.setenv(LIMITS_VARIABLE, setting)
        with pytest.raises(ValueError, match=reason):
            limits.rates_in_force()


def test_a_seat_left_to_a_bot_is_in_the_log_and_is_its_owners_again_for_the_rematch(hub, playing):
    asha, rafi, mita = playing()
    code = asha.room.code
    assert [summary["code"] for summary in wait_for(hub.seats_of(asha.key))] == [code]
    asha.do(intentions.leave)
    news = [
        log_line(language(), rafi.live.game.state, event) for event in rafi.live.log.events[-2:]
    ]
    assert news == ["Asha left, and a bot took over their seat", "Rafi is now the host"]
    mita.do(intentions.leave, True)
    rafi.do(lambda room, now, _: intentions.apply(room, now, mp.Action(0, "resign")))
    assert [summary["over"] for summary in wait_for(hub.seats_of(rafi.key))] == [True]
    rafi.do(setup.rematch)
    again = join(hub, "Asha", code)
    assert (again.me.name, again.me.bot, len(again.room.players)) == ("Asha", "", 2)
