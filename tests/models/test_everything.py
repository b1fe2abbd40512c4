"""Export everything and Import everything, from one library to another."""

import json
import time
import zipfile
from io import BytesIO

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import DataError
from monopoly_panel.formats import exports
from monopoly_panel.formats.exports import INDEX
from monopoly_panel.formats.lesson_writing import new_lesson
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.models.everything import export_everything, import_everything
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.offline.autosave import Autosave, saved_game, uploaded_game
from monopoly_panel.storage import items, lesson_drafts, quota
from monopoly_panel.storage.items import Document
from monopoly_panel.storage.library import DONE, Library
from monopoly_panel.storage.notes import Note
from tests.support.servers import FILES

SAVE, EXPORT = (FILES / "save-1.json").read_bytes(), FILES / "export-1.zip"
ALL = {"games": 1, "boards": 2, "lessons": 2, "progress": 2, "choices": 6}


@pytest.fixture
def other(library):
    return Library("other", "10.0.0.1", library.database)


def add_game(library, name=""):
    (autosave := Autosave(uploaded_game(SAVE), library.games)).save(must_save=True)
    library.games.rename(autosave.game_id, name)
    return autosave.game_id


def fill(library):
    """Something of each kind, with a board and a lesson that are not finished."""
    add_game(library, "ঈদ")
    for name, bail in ("Ours", "70"), ("Unfinished", "7x"):
        editor = BoardEditor(mp.load_board(), library.boards)
        editor.type_in(("name",), name)
        editor.type_in(("bail",), bail)
    lesson_drafts.take_in(library.lessons, (FILES / "lesson-2.toml").read_bytes())
    LessonMaker(library.lessons, new_lesson("Half done", mp.load_board())).add_step()
    library.note_step(3, 2, True)
    (lobby := Lobby()).add("normal")
    notes = {
        "lobby": lobby.to_dict(),
        "tips": {"buy": True},
        "handouts": {"3": True},
        "habits": {"asha": {"end_turn": True, "auction": "SECRET"}},
        "accuracy": {"a" * 16: {"Asha": 0.875}},
        "profile": {"name": "Asha", "class": "SECRET", "correcting": "SECRET"},
        "link": {"key": "SECRET"},
    }
    for name, data in notes.items():
        library.notes.write(Document(name), data)


def unzipped(content):
    with zipfile.ZipFile(BytesIO(content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := BytesIO(), "w", method) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return buffer.getvalue()


def export_of(kind, item_id, data, **index):
    rows = [{"kind": kind, "id": item_id}]
    index = {"format": exports.EXPORT_FORMAT, "version": 1, "items": rows} | index
    return zipped({INDEX: json.dumps(index), f"{kind}/{item_id}.json": json.dumps(data)})


def test_everything_arrives_once_and_nothing_secret_or_deleted_leaves(library, other):
    fill(library)
    library.games.delete(add_game(library, "SECRET"))
    export = export_everything(library)
    assert (export.counts, export.left_out, export.rest) == (ALL, [], ())
    assert not any(b"SECRET" in content for content in unzipped(export.content).values())
    report = import_everything(other, export.content)
    assert (report.counts, report.left_out) == (ALL, [])
    assert other.games.summaries() == library.games.summaries()
    for kind in "boards", "lessons":
        here, there = (
            [(row.id, row.saved, row.label) for row in getattr(one, kind).listed()]
            for one in (library, other)
        )
        assert here == there
    for target in other, library:
        again = import_everything(target, export.content)
        assert (again.counts, again.left_out) == ({}, [])


def test_a_file_of_version_1_opens(library):
    report = import_everything(library, EXPORT.read_bytes())
    assert (report.counts, report.left_out) == (ALL, [])
    [game] = library.games.summaries()
    assert (game.name, len(saved_game(library.games, game.id).game.history)) == ("ঈদ", 202)
    (editor := BoardEditor(mp.load_board(), library.boards)).open(library.boards.ids()[0])
    assert (editor.board.name, editor.data["bail"], editor.problem.key) == (
        "Unfinished",
        "7x",
        "bail",
    )
    maker = LessonMaker(library.lessons, {}, library.lessons.ids()[0])
    assert (maker.data["title"], len(maker.data["steps"])) == ("Half done", 2)
    assert (library.progress(), library.solved()) == ({3: 2}, {3: {2}})
    assert Note(library.notes, "profile").data == {"name": "Asha"}


@pytest.mark.parametrize("number", LESSON_FILES)
def test_every_built_in_lesson_would_travel(library, other, number):
    lesson_id = lesson_drafts.take_in(library.lessons, LESSON_FILES[number].read_bytes())
    import_everything(other, export_everything(library).content)
    assert other.lessons.read(lesson_id).data == library.lessons.read(lesson_id).data


def test_a_changed_game_is_kept_beside_the_other_once_even_after_a_round_trip(library, other):
    game_id = add_game(library, "Eid")
    import_everything(other, first := export_everything(library).content)
    offline = saved_game(other.games, game_id)
    offline.apply(offline.game.legal_actions()[0])
    offline.autosave.save(must_save=True)
    played = other.games.content(game_id)
    assert [import_everything(other, first).counts for _ in range(2)] == [{"games": 1}, {}]
    assert other.games.content(game_id) == played
    assert [game.is_copy for game in other.games.summaries()] == [False, True]
    assert import_everything(library, export_everything(other).content).counts == {"games": 1}


def test_a_deleted_game_comes_back_once(library):
    game_id, content = add_game(library), export_everything(library).content
    library.games.delete(game_id)
    assert import_everything(library, content).counts == {"games": 1}
    assert library.games.ids(deleted=True) == [game_id]
    library.games.erase(game_id)
    assert import_everything(library, content).counts == {}


def test_progress_is_merged_and_choices_that_were_there_stay(library, other):
    fill(library)
    library.note_progress(4, DONE)
    other.note_progress(3, 1)  # as an early release stored it, which implies step 0
    other.notes.write(Document("profile"), {"name": "Rafi", "class": "ABC"})
    import_everything(other, export_everything(library).content)
    assert (other.progress(), other.solved()[3]) == ({3: 2, 4: DONE}, {0, 2})
    assert other.solved()[4] == library.solved()[4]
    assert Note(other.notes, "profile").data == {"name": "Rafi", "class": "ABC"}


def test_damaged_items_are_named_and_do_not_stop_the_others(library, other):
    good, bad = add_game(library, "Good"), add_game(library, "Bad")
    library.games.write(Document("a" * 16), {}, {"name": "Game"})
    library.boards.write(Document("b" * 16), {"typed": []}, {"name": "Board"})
    library.lessons.write(Document("c" * 16), {}, {"title": "Lesson"})
    library.notes.write(Document("progress"), {"3": "x"})
    export = export_everything(library)
    names = [name for name, _ in export.left_out]
    assert names == ["notes/progress.json", "Lesson", "Board", "Game"]
    members = unzipped(export.content) | {f"games/{bad}.json": SAVE[:900]}
    [(name, reason)] = import_everything(other, zipped(members)).left_out
    assert (name, other.games.ids()) == ("Bad", [good])
    assert "stops in the middle" in str(reason)


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_zip_that_was_unpacked_and_zipped_again_reads(library, slash):
    members = {"top/": b""}
    for name, content in unzipped(EXPORT.read_bytes()).items():
        members[f"__MACOSX/top/._{name}"] = b"\0\5\x16\7"
        members[f"top/{name}".replace("/", slash)] = content
    assert import_everything(library, zipped(members)).counts == ALL


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: SAVE, "one saved game"),
        ((FILES / "board-1.toml").read_bytes, "Board editor"),
        (lambda: b"", "not a zip from"),
        (lambda: zipped({"a.txt": "a"}), "not a zip from"),
        (lambda: EXPORT.read_bytes()[:-200], "cut off"),
        (lambda: export_of("games", "a", {}, version=2, items=0), "newer version"),
        (lambda: zipped({INDEX: bytes(exports.MAX_UNPACKED_BYTES + 1)}), "more than an export"),
        (lambda: zipped(dict.fromkeys(map(str, range(4000)), b"")), "more than an export"),
        (lambda: zipped({INDEX: "{}"}, zipfile.ZIP_BZIP2), "unusual way"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(library, make, cause):
    with pytest.raises(DataError, match=cause):
        import_everything(library, make())


def board_with(**typed):
    board = mp.load_board().to_dict(stories=True)
    return {"typed": board | typed, "playable": board}


@pytest.mark.parametrize(
    ("kind", "item_id", "data"),
    [
        ("notes", "link", {"key": "A"}),
        ("notes", "progress", {"three": 1}),
        ("notes", "solved", {"3": 1}),
        ("notes", "habits", {"asha": []}),
        ("notes", "accuracy", {"a": {"Asha": float("nan")}}),
        ("notes", "lobby", {"board": "["}),
        ("offers", "a", {}),
        ("games", "a", json.loads(SAVE) | {"table": {"speed": "warp"}}),
        ("boards", "a", board_with(spaces=[])),
        ("boards", "a", board_with(chance=[{"action": "fly"}])),
        ("boards", "a", board_with(bail={})),
        ("lessons", "a", {"title": "A", "steps": []}),
        ("lessons", "a", {"title": "A", "steps": [{"moves": [None]}]}),
        ("lessons", "a", {"title": "A", "steps": [{"wrong": [1]}]}),
        ("lessons", "a", {"title": "A", "steps": [{"scenario": {"chance": 1}}]}),
        ("lessons", "a", {"title": "A", "board": "../board.toml", "steps": [{}]}),
    ],
)
def test_what_a_screen_could_not_show_is_left_out(library, kind, item_id, data):
    report = import_everything(library, export_of(kind, item_id, data))
    assert (report.counts, len(report.left_out)) == ({}, 1)
    assert getattr(library, kind).ids() == []


def test_the_index_cannot_choose_an_odd_id_a_future_date_or_a_class(library):
    row = {"kind": "games", "id": "../x", "saved": 1e300}
    content = export_of("games", "../x", json.loads(SAVE), items=[row, row, 7])
    assert len(import_everything(library, content).left_out) == 2
    [game] = library.games.summaries()
    assert len(game.id) == 16
    assert game.saved <= time.time()
    import_everything(library, export_of("notes", "profile", {"class": "ABC"}))
    assert library.notes.ids() == []


def test_the_limit_on_games_keeps_the_newest_and_the_quota_holds(library, other, monkeypatch):
    for name in "ABC":
        add_game(library, name)
    content = export_everything(library).content
    monkeypatch.setitem(items.MOST, "games", 2)
    [(name, reason)] = import_everything(other, content).left_out
    assert (name, str(reason)) == ("A", "You can keep 2 games. Delete one first.")
    monkeypatch.setattr(quota, "quota_in_force", lambda: 1)
    report = import_everything(other, export_of("boards", "a", board_with()))
    assert "has used all" in str(report.left_out[0][1])
    assert other.boards.ids() == []


def test_what_one_upload_cannot_hold_goes_in_a_second_file(library, other, monkeypatch):
    for name in "ABC":
        add_game(library, name)
    monkeypatch.setattr(exports, "MAX_PACKED_BYTES", 7000)
    first = export_everything(library)
    second = export_everything(library, first.rest)
    assert (first.counts, second.counts, second.rest) == ({"games": 2}, {"games": 1}, ())
    for export in first, second:
        import_everything(other, export.content)
    assert other.games.summaries() == library.games.summaries()
