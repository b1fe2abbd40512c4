import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from monopoly_panel.engine.match import Match
from monopoly_panel.odds.chain import study
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.room import ROOM_VERSION
from monopoly_panel.storage.database import Database, DatabaseAwayError
from monopoly_panel.storage.migrations import VERSION_TABLE, is_up_to_date, upgrade
from monopoly_panel.storage.schema import metadata
from tests.support.rooms import join, move, wait_for
from tests.support.servers import FILES, wait_until


def test_the_migrations_make_the_schema(hub):
    with hub.database.transaction() as connection:
        # Its tables were made without them, as it was empty.
        metadata.drop_all(connection)
        connection.exec_driver_sql(f"DELETE FROM {VERSION_TABLE}")
        upgrade(connection)
        assert is_up_to_date(connection)
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


def test_a_room_opens_without_a_replay(playing, new_process, monkeypatch):
    asha, *_ = playing(dice=[[1, 2]])
    move(asha, "roll", "auction", "bid 100")
    study(asha.room.board)  # which tries moves of its own
    monkeypatch.setattr(Match, "apply", None)
    again = wait_for(new_process().find(asha.room.code))
    assert (again.room, again.log) == (asha.room, asha.live.log)


@pytest.mark.parametrize("version", range(1, ROOM_VERSION + 1))
def test_a_room_of_each_version_opens(tmp_path, clock, version):
    path = shutil.copy(FILES / f"rooms-{version}.sqlite", tmp_path)
    hub = Hub(Database(f"sqlite:///{path}"), clock)
    rafi = join(hub, "Rafi", "ADDA23")
    move(rafi, "pass")
    assert (rafi.live.game.state.owners[3], rafi.live.chat[0]["text"]) == (0, "চলো খেলি")


@pytest.mark.logs_error("is away")
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_no_move_is_half_made_while_the_database_is_away(playing, postgres, hub, clock):
    asha, rafi, _ = playing(dice=[[4, 6]])
    postgres.stop()
    try:
        with pytest.raises(DatabaseAwayError):
            move(asha, "roll")
        clock.advance(500)
        assert ("database is away" in str(rafi.problem), asha.room.stamp) == (True, "1.0")
    finally:
        postgres.start()
    wait_until(lambda: hub.database.available)
    clock.advance(5)
    assert (rafi.problem, asha.room.stamp) == (None, "1.0"), "the wait is not held against her"
    move(asha, "roll")
    assert rafi.live.game.players[0].position == 10


@pytest.mark.parametrize("url", ["mysql://x/y", "rooms.db", "sqlite://"])
def test_an_address_that_could_never_work_is_refused(url):
    with pytest.raises(ValueError, match="must be sqlite"):
        Database(url)
