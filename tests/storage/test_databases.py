"""Rooms in the databases that people really have."""

import shutil
from contextlib import closing

import pytest
import sqlalchemy as sa

from monopoly_panel.rooms.hub import POLL_SECONDS, Hub
from monopoly_panel.storage import database
from monopoly_panel.storage.database import Database, make_engine
from monopoly_panel.storage.migrations import VERSION_TABLE
from tests.support.needs import missing
from tests.support.postgres import PGBOUNCER
from tests.support.rooms import create, join, launch, move, wait_for
from tests.support.servers import FILES, wait_until

pytestmark = pytest.mark.lowest
RELEASED = FILES / "rooms-1.sqlite"


def run_sql(url, *statements):
    engine = make_engine(url)
    with engine.begin() as connection:
        results = [connection.exec_driver_sql(statement) for statement in statements]
        rows = results[-1].all() if results[-1].returns_rows else None
    engine.dispose()
    return rows


def play_a_move(url, clock):
    """Gives the room's code."""
    with closing(Database(url)) as opened:
        hub = Hub(opened, clock)
        tabs = [host := create(hub, "আশা"), join(hub, "Rafi", host.room.code)]
        launch(tabs)
        move(host, "roll")
        for tab in tabs:
            tab.close()
    return host.room.code


def stored_room(url, code, clock):
    with closing(Database(url)) as opened:
        room = wait_for(Hub(opened, clock).find(code)).room
    return room.players[0].name, room.stamp


def test_behind_pgbouncer_another_process_sees_a_move_at_the_next_poll(postgres, clock):
    if not PGBOUNCER:
        missing("PgBouncer")
    with (
        postgres.behind_pgbouncer(postgres.new_database()) as url,
        closing(Database(url)) as first,
        closing(Database(url)) as second,
    ):
        asha = create(Hub(first, clock), "Asha")
        rafi = join(Hub(second, clock), "Rafi", asha.room.code)
        launch([asha, rafi])
        clock.advance(10.5)
        move(asha, "roll")
        clock.advance(POLL_SECONDS * 1.01)
        assert (rafi.room.stamp, second.is_listening) == ("1.1", False)


def test_without_a_pooler_notices_arrive_and_statements_have_a_time_limit(postgres):
    with closing(Database(postgres.new_database())) as opened:
        heard = []
        opened.listen(heard.append)
        wait_until(lambda: opened.is_listening)
        with opened.transaction() as connection:
            opened.notify(connection, "ADDA23 7")
            assert connection.scalar(sa.text("SHOW statement_timeout")) == "3s"
        assert wait_until(lambda: heard) == ["ADDA23 7"]


def test_in_sql_ascii(postgres, clock):
    url = postgres.new_database("ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    assert stored_room(url, play_a_move(url, clock), clock) == ("আশা", "1.1")


@pytest.mark.parametrize("theirs", ["ae1027a6acf", "1"])
def test_beside_another_programs_migrations(database_url, clock, theirs):
    run_sql(
        database_url,
        "CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)",
        f"INSERT INTO alembic_version VALUES ('{theirs}')",
    )
    assert stored_room(database_url, play_a_move(database_url, clock), clock) == ("আশা", "1.1")
    assert run_sql(database_url, "SELECT * FROM alembic_version") == [(theirs,)]


def test_one_with_its_revision_where_version_1_0_kept_it_opens(database_url, clock):
    code = play_a_move(database_url, clock)
    later = ("pupils", "classes", "items", "moves", "keys", "imports")
    run_sql(database_url, *(f"DROP TABLE monopoly_{name}" for name in later))
    run_sql(database_url, "DROP INDEX ix_rooms_usage")
    run_sql(database_url, *(f"ALTER TABLE rooms DROP COLUMN {name}" for name in ("payer", "size")))
    run_sql(database_url, f"ALTER TABLE {VERSION_TABLE} RENAME TO alembic_version")
    if database_url.startswith("postgresql"):
        run_sql(database_url, f"ALTER INDEX {VERSION_TABLE}_pkc RENAME TO alembic_version_pkc")
    assert stored_room(database_url, code, clock) == ("আশা", "1.1")


def test_a_newer_one_and_another_programs_table_are_named(database_url):
    run_sql(database_url, "CREATE TABLE entries (id INTEGER)")
    with pytest.raises(ValueError, match="Another program has a table called entries"):
        Database(database_url)
    run_sql(database_url, "DROP TABLE entries")
    Database(database_url).close()
    run_sql(database_url, f"UPDATE {VERSION_TABLE} SET version_num = '99'")
    with pytest.raises(ValueError, match="from a newer version"):
        Database(database_url)


@pytest.mark.parametrize("name", ["a%20b", "what?x", "#1 খেলা"])
def test_the_file_is_in_the_data_folder_whatever_its_name(tmp_path, monkeypatch, clock, name):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path / name))
    play_a_move(database.database_url(), clock)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name / "rooms.sqlite").is_file()


def test_rooms_that_version_1_0_put_outside_the_folder_are_fetched(tmp_path, monkeypatch, clock):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path / "what?x"))
    shutil.copy(RELEASED, tmp_path / "what")
    assert stored_room(database.database_url(), "ADDA23", clock)[0] == "Asha"
