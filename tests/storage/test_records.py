"""Tabs of the static site, each with its own database, and the browser's records between them."""

import json

import pytest

import monopoly_panel as mp
from monopoly_panel.offline.autosave import Autosave, saved_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.storage.database import Database, url_of
from monopoly_panel.storage.items import Document
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.storage.records import Records
from tests.support.servers import FILES
from tests.support.socket_page import in_a_loop


class Tab(Library):
    def __init__(self, path, browser):
        super().__init__(LOCAL_USER, database=Database(url_of(path), is_server=False))
        self.browser, self.known = browser, set()
        self.records = Records(self.database, self._store)
        self.catch_up()

    def _store(self, added, removed):
        self.browser.update(added)
        for key in removed:
            self.browser.pop(key, None)
        self.known = (self.known - {*removed}) | {*added}

    def catch_up(self):
        self.records.save()
        added = {key: text for key, text in self.browser.items() if key not in self.known}
        removed, self.known = self.known - {*self.browser}, {*self.browser}
        self.records.take_in(added, removed)

    def play(self, offline, moves):
        for _ in range(moves):
            offline.apply(mp.Bot().choose(offline.game))
        self.records.save()

    def lengths(self):
        saves = self.games.summaries()
        return sorted(len(self.games.load(save.id, mp.Game)[0].history) for save in saves)


@pytest.fixture
def browser():
    return {}


@pytest.fixture
def open_tab(tmp_path, browser):
    return lambda: Tab(tmp_path / f"{len([*tmp_path.glob('*.sqlite')])}.sqlite", browser)


def new_game(tab):
    offline = OfflineGame(mp.Game(["আশা", "Rafi"], seed=1), ())
    Autosave(offline, tab.games).save()
    return offline


@in_a_loop
async def test_a_long_game_is_one_record_and_goes_on_in_the_next_visit(open_tab, browser):
    first = open_tab()
    first.play(offline := new_game(first), 130)
    later = open_tab()
    later.play(saved_game(later.games, offline.autosave.game_id), 5)
    assert (len(browser), open_tab().lengths()) == (1, [135])


@in_a_loop
async def test_two_tabs_that_move_one_game_at_once_keep_both(open_tab):
    one = open_tab()
    one.play(offline := new_game(one), 3)
    other = open_tab()
    same = saved_game(other.games, offline.autosave.game_id)
    one.play(offline, 1)
    other.play(same, 4)
    for _ in range(2):
        for tab, game in ((one, offline), (other, same)):
            tab.catch_up()
            tab.play(game, 1)
    later = open_tab()
    assert later.lengths() == [6, 9]
    assert [save.is_copy for save in later.games.summaries()] == [False, True]


@in_a_loop
async def test_progress_from_two_tabs_is_merged(open_tab, browser):
    one, other = open_tab(), open_tab()
    for tab, lesson in ((one, 1), (other, 2)):
        tab.note_progress(lesson, 3)
        tab.records.save()
    later = open_tab()
    later.note_progress(1, 4)
    later.records.save()
    one.catch_up()
    assert (one.progress(), len(browser)) == ({1: 4, 2: 3}, 1)


@in_a_loop
async def test_deleting_reaches_the_other_tab_and_erasing_leaves_nothing(open_tab, browser):
    one, other = open_tab(), open_tab()
    one.boards.write(Document("a" * 16), {"name": "Sylhet"})
    one.boards.delete("a" * 16)
    one.records.save()
    other.catch_up()
    assert other.boards.ids(deleted=True) == ["a" * 16]
    other.boards.erase("a" * 16)
    other.records.save()
    one.catch_up()
    assert (one.boards.ids(deleted=True), browser) == ([], {})


@in_a_loop
async def test_version_1_opens_and_a_newer_record_is_left_alone(open_tab, browser):
    browser.update(json.loads((FILES / "records-1.json").read_text()), newer='{"version": 2}')
    tab = open_tab()
    assert (tab.lengths(), tab.progress()) == ([120], {4: 2})
    tab.note_progress(4, 3)
    tab.records.save()
    assert "newer" in browser
