"""What whoever hosts the game relies on: /health, plain messages, and a backup."""

import json
import re
import shlex
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import monopoly_panel as mp
from monopoly_panel.cli import main
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.library import Library
from tests.support.games import move_on, stored_game_of
from tests.support.rooms import join, stored_game
from tests.support.servers import APP, ROOT, monopoly_panel, panel_serve, wait_until


def health(server):
    try:
        answer = urlopen(f"{server.url}/health")
    except HTTPError as error:
        answer = error
    with answer:
        return answer.status, json.load(answer)


def test_health_follows_the_database(postgres):
    with monopoly_panel(postgres.new_database()) as server:
        assert health(server) == (200, {"status": "ok"})
        postgres.stop()
        try:
            status, answer = health(server)
        finally:
            postgres.start()
        assert (status, answer["status"]) == (503, "failing")
        wait_until(lambda: health(server)[0] == 200)


@pytest.mark.server
def test_a_damaged_file_is_kept_and_the_log_has_its_path_and_the_remedy(tmp_path):
    (path := tmp_path / "rooms.sqlite").write_bytes(rubbish := b"not a database" * 99)
    env = {"MONOPOLY_PANEL_DATABASE": f"sqlite:///{path}"}
    with panel_serve(APP, "--plugins=monopoly_panel.health", env=env) as server:
        status, answer = health(server)
        assert (status, "is damaged" in answer["reason"]) == (503, True)
        assert f"{path} is damaged" in server.output
        assert "monopoly-panel restore" in server.output
    assert (path.read_bytes(), str(tmp_path) in str(answer)) == (rubbish, False)


@pytest.mark.logs_error("is damaged")
@pytest.mark.parametrize(
    "damage", ["UPDATE rooms SET state = '{}'", "DELETE FROM entries WHERE sequence = 2"]
)
def test_a_damaged_room_says_so(tmp_path, clock, caplog, damage):
    code = stored_game(url := f"sqlite:///{tmp_path / 'rooms.sqlite'}", ["Asha", "Rafi"])
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as connection, connection:
        connection.execute(damage)
    with closing(Database(url)) as database, pytest.raises(RefusalError, match="is damaged"):
        join(Hub(database, clock), "Asha", code)
    assert f"Room {code} in {tmp_path}" in caplog.text


def test_the_manuals_backup_and_restore(database_url, tmp_path, clock, monkeypatch, capsys):
    manual = (ROOT / "docs" / "online.md").read_text("utf-8")
    back_up, restore = map(
        shlex.split, re.findall(r"(?m)^monopoly-panel (\w+ backups/\S+)", manual)
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path))
    monkeypatch.setenv("MONOPOLY_PANEL_DATABASE", database_url)
    code, library = stored_game(database_url, ["Asha", "Rafi"]), Library("visitor")
    (table := mp.play(["Asha", "Rafi"]).model).driver.save_in(library)
    move_on(table.driver.offline, 30)
    BoardEditor(mp.load_board(), library.boards).type_in(("name",), "Ours")
    library.note_progress(2, 3)
    assert main(back_up) == 0
    assert (main(back_up), "is not empty" in capsys.readouterr().err) == (1, True)

    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path / "new machine"))
    monkeypatch.delenv("MONOPOLY_PANEL_DATABASE")
    assert (main(restore), main(restore)) == (0, 0)
    counts = re.findall(r"\((.*)\)", capsys.readouterr().out)
    assert counts == [
        f"games: {n}, boards: {n}, lessons: 0, rooms: {n}, classes: 0" for n in (1, 0)
    ]
    found = Library("visitor")
    assert stored_game_of(found.games, table.driver.game_id).state == table.game.state
    assert (found.boards.read(*found.boards.ids()).label["name"], found.progress()) == (
        "Ours",
        {2: 3},
    )
    with closing(Database(f"sqlite:///{tmp_path / 'new machine' / 'rooms.sqlite'}")) as database:
        assert join(Hub(database, clock), "Rafi", code).room.is_running
