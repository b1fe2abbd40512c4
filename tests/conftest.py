import json

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.library import Library
from tests.support import browser as browsing
from tests.support.clock import ManualClock
from tests.support.needs import missing
from tests.support.postgres import Postgres
from tests.support.rooms import secret_of
from tests.support.servers import APP, SCENARIO_APP, panel_serve

pytest_plugins = ["pytester", "tests.support.logged_errors"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """Mark a test by its fixtures. One that needs no browser, server or long run is quick."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if "chromium" in item.fixturenames:
        item.add_marker("browser")
    if {"server", "postgres"} & {*item.fixturenames} or parameters.get(
        "database_url"
    ) == "postgresql":
        item.add_marker("server")
    if not any(map(item.get_closest_marker, ("browser", "server", "slow"))):
        item.add_marker("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """No test touches the real user's games or rooms."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path_factory.mktemp("data")))
        patch.delenv("MONOPOLY_PANEL_DATABASE", raising=False)
        yield


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.programs():
        missing("PostgreSQL")
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'rooms.sqlite'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def library(tmp_path, monkeypatch):
    """One visitor's things, in a data folder of this test's own."""
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path))
    return Library("visitor")


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def new_process(database_url, clock, monkeypatch):
    """Makes hubs that share only the database. They poll, as the clock is not for threads."""
    monkeypatch.setattr(Database, "listen", lambda *_: None)
    hubs = []

    def make():
        hubs.append(Hub(Database(database_url), clock))
        return hubs[-1]

    yield make
    for hub in hubs:
        hub.database.close()


@pytest.fixture
def hub(new_process):
    return new_process()


# Playwright keeps an event loop running, which would mislead the tests of other modules.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield browsing.launch(playwright) or missing("Chromium")


@pytest.fixture(scope="session")
def server_database(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('rooms') / 'rooms.sqlite'}"


@pytest.fixture(scope="session")
def server(_own_data_folder, server_database):
    env = {"MONOPOLY_PANEL_DATABASE": server_database}
    with panel_serve(APP, SCENARIO_APP, env=env) as running:
        yield running


@pytest.fixture
def visitor(chromium):
    """Opens a page as a new visitor. The test fails if it has an error or calls another host."""
    pages = []

    def visit(url, viewport=browsing.DESKTOP, context=None, **options):
        page = browsing.new_page(context or chromium.new_context(viewport=viewport, **options))
        page.has_touch = options.get("has_touch", False)
        pages.append(page)
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert [trouble for page in pages for trouble in page.troubles] == []


@pytest.fixture
def returning(visitor):
    """Opens a room as someone whose browser already holds their seat's secret."""

    def open_room(origin, path, name, **options):
        kept = {"name": "monopoly-panel", "value": json.dumps({"secret": secret_of(name)})}
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": [kept]}]}
        return visitor(origin + path, storage_state=state, **options)

    return open_room


@pytest.fixture
def open_table(visitor, server):
    def open_it(scenario, bots=(), speed="instant", **options):
        page = visitor(browsing.table_url(server, scenario, bots, speed), **options)
        page.locator(".board[data-move]").wait_for()
        return page

    return open_it
