"""Two devices of one person do anything in any order, with links, reloads, restarts and kills.

Nothing that was saved disappears, and a stranger never sees it. Each device's tab is in a process
of its own, or both are in one. What they save is marked, so that it can be searched for.
"""

import itertools
from contextlib import closing
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.models.saved_lobby import SavedLobby
from monopoly_panel.offline import autosave
from monopoly_panel.people import Device
from monopoly_panel.rooms.admission import Admission
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.keys import new_secret
from monopoly_panel.storage.library import Library
from monopoly_panel.text.language import language
from tests.support.clock import ManualClock
from tests.support.faults import killed_at
from tests.support.games import move_on, stored_game_of
from tests.support.rooms import wait_for

TABS = st.sampled_from([0, 1])


def library_of(device):
    return Library(device.person, device.client, device.hub.database)


class Tab:
    """`running` is what its process has in memory."""

    def __init__(self, device, running, game_id="", board_id=""):
        self.device, self.running, self.library = device, running, library_of(device)
        self.lobby = SavedLobby(language(), self.library, {"seed": 1})
        self.editor = BoardEditor(mp.load_board(), self.library.boards)
        if board_id in self.library.boards.ids():
            self.editor.open(board_id)
        with self.in_process():
            offline = autosave.saved_game(self.library.games, game_id) if game_id else None
            self.driver = OfflineDriver(offline or self.lobby.model.start())
            self.driver.save_in(self.library)

    @property
    def address(self):
        return self.driver.game_id, self.editor.document_id

    @property
    def is_current(self):
        """A page notices within seconds that its browser has become another person."""
        return self.library.games.owner == self.device.person

    def in_process(self):
        return patch.object(autosave, "_AUTOSAVES", self.running)


class TwoDevices(RuleBasedStateMachine):
    def __init__(self, hub):
        super().__init__()
        self.hub, self.marks = hub, itertools.count(1)
        *self.devices, self.stranger = (Device(hub, new_secret(), new_secret()) for _ in range(3))
        self.histories, self.edits, self.progress, self.names = [], set(), {}, {}
        self.rooms, self.dead_links = set(), []

    @initialize(is_one_process=st.booleans(), is_linked=st.booleans())
    def arrive(self, is_one_process, is_linked):
        self.is_one_process = is_one_process
        if is_linked:
            wait_for(self.devices[1].follow(self.devices[0].link()))
        first = Tab(self.devices[0], {})
        first.editor.type_in(("name",), "Ours")
        self.tabs = [first, first]
        self.restart()

    @property
    def libraries(self):
        return [*{device.person: library_of(device) for device in self.devices}.values()]

    @rule(index=TABS)
    def reload(self, index):
        tab = self.tabs[index]
        self.tabs[index] = Tab(tab.device, tab.running, *tab.address)

    @rule()
    def restart(self):
        shared = {}
        self.tabs = [
            Tab(device, shared if self.is_one_process else {}, *tab.address)
            for device, tab in zip(self.devices, self.tabs, strict=True)
        ]

    @rule(index=TABS)
    def go_where_the_other_is(self, index):
        tab = self.tabs[index]
        self.tabs[index] = Tab(tab.device, tab.running, *self.tabs[1 - index].address)

    @rule(index=TABS, statement=st.integers(0, 80))
    def follow_the_others_link(self, index, statement):
        """The open tabs go on as they are, unless the server is killed on the way."""
        link = self.devices[1 - index].link()
        if self.libraries[1:]:
            self.names = {}  # of two lobbies, that of the link stays
        with killed_at(statement) as deaths:
            wait_for(self.devices[index].follow(link))
        if deaths:
            self.restart()
        else:
            assert len(self.libraries) == 1

    @rule(index=TABS, signs_out=st.booleans())
    def replace_the_link(self, index, signs_out):
        device, other = self.devices[index], self.devices[1 - index]
        self.dead_links.append(device.link())
        device.replace_link(signs_out)
        if other.person != self.tabs[1 - index].library.games.owner:
            self.names = {}
            self.restart()

    @rule()
    def a_stranger_tries_old_links_and_addresses(self):
        for link in self.dead_links[-2:]:
            with pytest.raises(RefusalError):
                wait_for(self.stranger.follow(link))
        library = library_of(self.stranger)
        for tab in self.tabs:
            with tab.in_process():
                assert autosave.saved_game(library.games, tab.driver.game_id) is None
            assert library.boards.read(tab.editor.document_id).data == {}
        assert not wait_for(self.stranger.has_things())

    @rule(index=TABS)
    def make_a_room(self, index):
        device = self.devices[index]
        admission = Admission(self.hub, device.person, device.client)
        self.rooms.add(wait_for(admission.create("Asha", "Adda", 4)).code)

    @rule(index=TABS, statement=st.integers(0, 12), is_move=st.booleans())
    def kill(self, index, statement, is_move):
        tab = self.tabs[index]
        with tab.in_process(), killed_at(statement):
            if is_move:
                move_on(tab.driver.offline, 2)
            else:
                tab.editor.type_in(("salary",), str(next(self.marks)))
        self.restart()

    @rule(index=TABS, moves=st.integers(1, 12))
    def play(self, index, moves):
        with (tab := self.tabs[index]).in_process():
            move_on(tab.driver.offline, moves)
        self.histories.append(list(tab.driver.game.history))

    @rule(index=TABS)
    def take_a_move_back(self, index):
        if not (tab := self.tabs[index]).driver.why_not_undo():
            had = list(tab.driver.game.history)
            with tab.in_process():
                tab.driver.undo()
            # Only the moves that this tab showed may go.
            left = list(tab.driver.game.history)
            self.histories = [left if old == had[: len(old)] else old for old in self.histories]

    @rule(index=TABS, move=st.integers(0, 20))
    def play_on_from_a_replay(self, index, move):
        with (tab := self.tabs[index]).in_process():
            (replay := ReplayDriver(tab.driver.offline)).go_to(move)
            tab.driver.open(replay.play_on()(lambda _: None))

    @rule(index=TABS, is_game=st.booleans(), is_undone=st.booleans())
    def delete(self, index, is_game, is_undone):
        tab = self.tabs[index]
        items = tab.library.games if is_game else tab.library.boards
        items.delete(item_id := tab.driver.game_id if is_game else tab.editor.document_id)
        if is_undone:
            items.restore(item_id)

    @rule(index=TABS, street=st.sampled_from([1, 3, 6]))
    def edit(self, index, street):
        editor, path = self.tabs[index].editor, ("spaces", street, "name")
        self.edits.discard(editor.value_at(path))  # typed over on purpose
        editor.type_in(path, mark := f"Mark {next(self.marks)}.")
        self.edits.add(mark)

    @rule(index=TABS, step=st.sampled_from(["undo", "redo", "sync"]))
    def step(self, index, step):
        editor = self.tabs[index].editor
        before, told = (editor.document_id, self.marks_in(editor)), editor.news
        try:
            getattr(editor, step)()
        except RefusalError:
            assert (
                library_of(self.devices[index]).boards.ids(True) or not self.tabs[index].is_current
            )
        if (editor.document_id, editor.news) == (before[0], told):
            self.edits -= before[1] - self.marks_in(editor)  # taken back on purpose

    @rule(index=TABS)
    def open_another_board(self, index):
        self.tabs[index].editor.start_from(mp.load_board("world"))

    @rule(index=TABS, lesson=st.integers(1, 2), step=st.integers(1, 9))
    def learn(self, index, lesson, step):
        self.tabs[index].library.note_progress(lesson, step)
        self.progress[lesson] = max(step, self.progress.get(lesson, 0))

    @rule(index=TABS, seat=TABS)
    def name_a_player(self, index, seat):
        if self.libraries[1:] or not all(tab.is_current for tab in self.tabs):
            return
        lobby = self.tabs[index].lobby
        if seat not in self.names:
            lobby.sync()
        is_behind = lobby.model.rows[seat][0] != self.names.get(seat, lobby.model.rows[seat][0])
        lobby.model.entrants[seat].player_name = name = f"Name {next(self.marks)}"
        notice = lobby.sync()
        assert notice or not is_behind
        self.names[seat] = self.names[seat] if is_behind else name

    def marks_in(self, editor):
        return {space["name"] for space in editor.data["spaces"]}

    def stored(self, kind):
        """The items, the id and the place in or out of the bin of all that either device has."""
        every = (getattr(library, kind) for library in self.libraries)
        return [
            (one, key, gone) for one in every for gone in (False, True) for key in one.ids(gone)
        ]

    @invariant()
    def every_saved_move_is_kept(self):
        kept = [stored_game_of(games, key).history for games, key, _ in self.stored("games")]
        for history in self.histories:
            assert any(saved[: len(history)] == history for saved in kept)

    @invariant()
    def every_edit_is_in_some_board(self):
        boards = [
            boards.read(key, gone).data["typed"] for boards, key, gone in self.stored("boards")
        ]
        assert self.edits <= {space["name"] for board in boards for space in board["spaces"]}

    @invariant()
    def every_seat_is_kept(self):
        now = self.hub.clock.now()
        seats = (self.hub.store.joined_by(device.person, now) for device in self.devices)
        assert set().union(*seats) == self.rooms

    @invariant()
    def progress_and_choices_are_the_newest(self):
        libraries = self.libraries
        rows = SavedLobby(language(), libraries[0], {}).model.rows
        assert {seat: rows[seat][0] for seat in self.names} == self.names
        for lesson, step in self.progress.items():
            assert max(library.progress().get(lesson, 0) for library in libraries) == step


@pytest.mark.slow
def test_two_devices(database_url, monkeypatch):
    monkeypatch.setattr(Database, "listen", lambda *_: None)
    with closing(Database(database_url)) as database:
        hub = Hub(database, ManualClock())
        run_state_machine_as_test(
            lambda: TwoDevices(hub), settings=settings(max_examples=15, stateful_step_count=30)
        )
