"""What people stored with the second release opens, whole."""

from contextlib import closing

import pytest

import monopoly_panel as mp
from monopoly_panel.classes.marks import marks_csv
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats import files
from monopoly_panel.formats.lessons import load_lesson
from monopoly_panel.offline.autosave import game_in_file, saved_game
from monopoly_panel.rooms import intentions
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage import board_drafts, lesson_drafts
from monopoly_panel.storage.backup import restore
from monopoly_panel.storage.database import Database, database_url
from monopoly_panel.storage.keys import key_of
from monopoly_panel.storage.library import DONE, Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.text.language import language
from tests.support.promises import assert_same_game, assert_saves_again_whole
from tests.support.rooms import admission, secret_of, wait_for

RELEASE = "release-2"


@pytest.fixture(params=["in place", "restored from a backup"])
def data_folder(request, released, monkeypatch):
    if request.param == "in place":
        monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(released / "data"))
    else:
        monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(released / "new machine"))
        kinds = "games", "boards", "lessons", "rooms", "classes"
        assert restore(released / "backup") == dict.fromkeys(kinds, 1)


@pytest.fixture
def library(data_folder):
    return Library(key_of(secret_of("Asha")))


@pytest.fixture
def hub(data_folder, expected, clock):
    clock.time = expected["time"]
    with closing(Database(database_url())) as database:
        yield Hub(database, clock)


def test_a_save_in_mid_auction_has_its_seats_and_rules(released, expected):
    offline, then = game_in_file(released / "save.json"), expected["save"]
    assert_same_game(offline.game, then)
    assert_saves_again_whole(released / "save.json")
    seats = [[seat.name, seat.token, seat.bot and seat.bot.level] for seat in offline.seats]
    assert (seats, offline.speed) == (then["seats"], "fast")
    assert offline.game.settings == mp.Settings(**then["settings"])


def test_a_scenario(released, expected):
    assert_same_game(mp.Game.from_scenario(released / "scenario.toml"), expected["scenario"])


def test_a_board(released):
    board, classic = mp.load_board(released / "board.toml"), mp.load_board("classic")
    edits = {"id": "custom", "look": "classic", "name": "আমাদের গলি", "salary": 250}
    assert board.to_dict() == classic.to_dict() | edits


def test_a_lesson(released):
    lesson = load_lesson(released / "lesson.toml")
    typed, chosen, played = lesson.steps
    assert (lesson.title, typed.hints) == ("ছোট কুইজ", ("List the ways.", "There are 36 rolls."))
    assert typed.answer is not None
    assert typed.wrong == {"1/11": "The totals are not equally likely."}
    assert (chosen.right, [*chosen.wrong]) == ("{price(39)}", ["{mortgage(39)}"])
    assert [move.do for move in played.moves] == ["roll", "buy"]
    assert played.instead == {"skip": "Then a rival may have it."}


def test_a_named_game_and_the_offer_being_written_in_it(library, expected):
    then, offers = expected["game"], expected["offers"]
    summary = library.games.summary(library.last_opened("game"))
    assert (summary.id, summary.name, summary.round) == (then["id"], "ঈদের খেলা", then["round"])
    assert library.game_to_continue().name == summary.name
    offline = saved_game(library.games, summary.id)
    assert_same_game(offline.game, then)
    assert (offline.coach, offline.seats[1].bot.level) == (True, "easy")
    assert Note(library.offers, offers["id"]).data == offers["data"]


def test_a_board_in_the_editor_has_its_mistake_its_undos_and_its_redo(library, released):
    [listed] = board_drafts.own_boards(library.boards)
    assert (listed.name, listed.has_mistake) == ("আমাদের গলি", True)
    document = library.boards.read(listed.id)
    assert board_drafts.playable_in(document) == mp.load_board(released / "board.toml")
    draft = board_drafts.draft_in(document)
    assert draft.reversed().undone().typed["start_money"] == "900"
    for field, typed, before in [("bail", "7x", 50), ("salary", "250", 200)]:
        assert (draft.typed[field], draft.undone().typed[field]) == (typed, before)
        draft = draft.undone()


def test_a_lesson_in_the_maker(library, released):
    [listed] = lesson_drafts.own_lessons(library.lessons)
    assert (listed.title, listed.steps) == ("ছোট কুইজ", 3)
    downloaded = files.parse((released / "lesson.toml").read_text("utf-8"))
    assert lesson_drafts.lesson_in(library.lessons.read(listed.id)) == downloaded


def test_progress_habits_and_the_lobbys_choices(library, expected):
    assert (library.progress(), library.solved()[2]) == ({1: DONE, 2: 2}, {0, 2})
    assert Note(library.notes, "lobby").data == expected["lobby"]
    assert Note(library.notes, "habits").data == {
        "asha": {
            "end_turn": True,
            "quiet_notices": False,
            "no_bot_offers": False,
            "bid_up_to": "90%",
        }
    }


def test_a_running_room_has_its_seats_chat_and_password_and_goes_on(hub, expected):
    then, asha, nila = expected["room"], admission(hub, "Asha"), admission(hub, "Nila")
    live = wait_for(asha.look_up(then["code"]))
    assert_same_game(live.game, then)
    assert [[member.name, member.bot] for member in live.room.players] == then["players"]
    assert (len(live.log.events), live.chat[0]["text"]) == (then["lines"], "চলো খেলি")
    live.commit(intentions.move, asha.key, mp.Action(0, "roll"), live.room.stamp)
    with pytest.raises(RefusalError, match="not the room's password"):
        wait_for(nila.join("Nila", then["code"], "cha", watch=True))
    watched = wait_for(nila.join("Nila", then["code"], "চা", watch=True))
    assert len(watched.game.history) == then["moves"] + 1


def test_a_class_has_its_pupils_marks_results_and_held_step(hub, expected):
    then, teacher = expected["class"], key_of(secret_of("Teacher"))
    classroom = wait_for(ClassRegistry(hub).look_up(then["code"], teacher, "school")).classroom
    assert marks_csv(language(), classroom, {}).decode("utf-8-sig").splitlines() == then["marks"]
    assert (classroom.name, classroom.teacher) == ("Class 7", teacher)
    assert (classroom.held_step, classroom.is_revealing, classroom.revealed) == (1, True, (1,))
    assert classroom.find(key_of(secret_of("Nila"))).at == 2


def test_its_room_and_class_last_a_year_and_the_room_is_unlisted(hub, expected):
    room = wait_for(hub.find(expected["room"]["code"]))
    classroom = wait_for(ClassRegistry(hub).look_up(expected["class"]["code"], "key", "school"))
    days = [(live.expires - expected["time"]) / 86_400 for live in (room, classroom)]
    assert (days, room.room.is_listed) == (pytest.approx([365, 365], abs=0.1), False)
