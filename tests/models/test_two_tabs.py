"""Two tabs of one visitor do anything in any order, and nothing that was saved disappears.

Each tab is in a process of its own, or both are in one. What they save is marked, so that the
disk can be searched for it.
"""

import itertools
import os
import shutil
import tempfile
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.models.saved_lobby import SavedLobby
from monopoly_panel.offline import autosave
from monopoly_panel.storage.library import Library
from monopoly_panel.text.language import language
from tests.support.games import move_on

TABS = st.sampled_from([0, 1])


class Tab:
    """`running` is what its process has in memory."""

    def __init__(self, running, game_id="", board_id=""):
        self.running, self.library = running, Library("visitor")
        self.lobby = SavedLobby(language(), self.library, {"seed": 1})
        self.editor = BoardEditor(mp.load_board(), self.library.boards)
        if board_id in self.library.boards.ids():
            self.editor.open(board_id)
        with self.in_process():
            offline = autosave.saved_game(self.library.games, game_id) if game_id else None
            self.driver = OfflineDriver(offline or self.lobby.model.start())
            self.driver.save_in(self.library)

    def in_process(self):
        return patch.object(autosave, "_AUTOSAVES", self.running)


class TwoTabs(RuleBasedStateMachine):
    @initialize(is_one_process=st.booleans())
    def arrive(self, is_one_process):
        self.folder, self.is_one_process = tempfile.mkdtemp(), is_one_process
        self.environment = patch.dict(os.environ, MONOPOLY_PANEL_DATA=self.folder)
        self.environment.start()
        self.library, self.marks = Library("visitor"), itertools.count(1)
        self.histories, self.edits, self.progress, self.names = [], set(), {}, {}
        first = Tab({})
        first.editor.type_in(("name",), "Ours")
        self.tabs = [first, first]
        self.restart()

    def teardown(self):
        self.environment.stop()
        shutil.rmtree(self.folder)

    @rule(index=TABS)
    def reload(self, index):
        tab = self.tabs[index]
        self.tabs[index] = Tab(tab.running, tab.driver.game_id, tab.editor.board_id)

    @rule()
    def restart(self):
        shared = {}
        self.tabs = [
            Tab(shared if self.is_one_process else {}, tab.driver.game_id, tab.editor.board_id)
            for tab in self.tabs
        ]

    @rule(index=TABS)
    def go_where_the_other_is(self, index):
        other = self.tabs[1 - index]
        self.tabs[index] = Tab(
            self.tabs[index].running, other.driver.game_id, other.editor.board_id
        )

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
        folder = tab.library.games if is_game else tab.library.boards
        folder.delete(item_id := tab.driver.game_id if is_game else tab.editor.board_id or "none")
        if is_undone:
            folder.restore(item_id)

    @rule(index=TABS, street=st.sampled_from([1, 3, 6]))
    def edit(self, index, street):
        editor, path = self.tabs[index].editor, ("spaces", street, "name")
        self.edits.discard(editor.value_at(path))  # typed over on purpose
        editor.type_in(path, mark := f"Mark {next(self.marks)}.")
        self.edits.add(mark)

    @rule(index=TABS, step=st.sampled_from(["undo", "redo", "sync"]))
    def step(self, index, step):
        editor = self.tabs[index].editor
        before, told = (editor.board_id, self.marks_in(editor)), editor.news
        try:
            getattr(editor, step)()
        except RefusalError:
            assert self.library.boards.ids(deleted=True)
        if (editor.board_id, editor.news) == (before[0], told):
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
        lobby = self.tabs[index].lobby
        is_behind = lobby.model.rows[seat][0] != self.names.get(seat, lobby.model.rows[seat][0])
        lobby.model.entrants[seat].player_name = name = f"Name {next(self.marks)}"
        notice = lobby.sync()
        assert notice or not is_behind
        self.names[seat] = self.names[seat] if is_behind else name

    def marks_in(self, editor):
        return {space["name"] for space in editor.data["spaces"]}

    def files(self, folder):
        return [folder.path(key, gone) for gone in (False, True) for key in folder.ids(gone)]

    @invariant()
    def every_saved_move_is_on_the_disk(self):
        kept = [mp.Game.load(path).history for path in self.files(self.library.games)]
        for history in self.histories:
            assert any(saved[: len(history)] == history for saved in kept)

    @invariant()
    def every_edit_is_in_some_board(self):
        folder = self.library.boards
        documents = [
            folder.read(key, deleted=gone) for gone in (False, True) for key in folder.ids(gone)
        ]
        assert self.edits <= {
            space["name"] for document in documents for space in document.data["typed"]["spaces"]
        }

    @invariant()
    def progress_and_choices_are_the_newest(self):
        rows = SavedLobby(language(), self.library, {}).model.rows
        assert {seat: rows[seat][0] for seat in self.names} == self.names
        assert self.library.progress() == self.progress


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=25, stateful_step_count=30)
TestTwoTabs.pytestmark = [pytest.mark.slow, pytest.mark.newest]
