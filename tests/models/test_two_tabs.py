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
from monopoly_panel.models.kept_lobby import KeptLobby
from monopoly_panel.models.offline_table import OfflineTable
from monopoly_panel.models.replay import ReplayTable

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.offline import autosave
from monopoly_panel.storage.library import Library
from monopoly_panel.text.language import language
from tests.support.games import move_on

TABS = st.sampled_from([0, 1])


class Tab:
    """`running` is what its process has in memory."""

    def __init__(self, running, game_id="", board_id=""):
        self.running, self.library = running, Library("visitor")
        self.lobby = KeptLobby(language(), self.library, {"seed": 1})
        self.editor = BoardEditor(mp.load_board(), self.library.boards)
        if board_id in self.library.boards.ids():
            self.editor.open(board_id)
        with self.in_process():
            offline = autosave.saved_game(self.library.games, game_id) if game_id else None
            self.table = OfflineTable(offline or self.lobby.model.start())
            self.table.keep_in(self.library)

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

    @rule(at=TABS)
    def reload(self, at):
        tab = self.tabs[at]
        self.tabs[at] = Tab(tab.running, tab.table.game_id, tab.editor.board_id)

    @rule()
    def restart(self):
        shared = {}
        self.tabs = [
            Tab(shared if self.is_one_process else {}, it.table.game_id, it.editor.board_id)
            for it in self.tabs
        ]

    @rule(at=TABS)
    def go_where_the_other_is(self, at):
        other = self.tabs[1 - at]
        self.tabs[at] = Tab(self.tabs[at].running, other.table.game_id, other.editor.board_id)

    @rule(at=TABS, moves=st.integers(1, 12))
    def play(self, at, moves):
        with (tab := self.tabs[at]).in_process():
            move_on(tab.table.offline, moves)
        self.histories.append(list(tab.table.game.history))

    @rule(at=TABS)
    def take_a_move_back(self, at):
        if (tab := self.tabs[at]).table.can_undo:
            had = list(tab.table.game.history)
            with tab.in_process():
                tab.table.undo()
            # Only the moves that this tab showed may go.
            left = list(tab.table.game.history)
            self.histories = [left if it == had[: len(it)] else it for it in self.histories]

    @rule(at=TABS, move=st.integers(0, 20))
    def play_on_from_a_replay(self, at, move):
        with (tab := self.tabs[at]).in_process():
            (replay := ReplayTable(tab.table.offline)).go_to(move)
            tab.table.open(replay.play_on()(lambda _: None))

    @rule(at=TABS, is_game=st.booleans(), is_undone=st.booleans())
    def delete(self, at, is_game, is_undone):
        tab = self.tabs[at]
        folder = tab.library.games if is_game else tab.library.boards
        folder.delete(thing := tab.table.game_id if is_game else tab.editor.board_id or "none")
        if is_undone:
            folder.restore(thing)

    @rule(at=TABS, street=st.sampled_from([1, 3, 6]))
    def edit(self, at, street):
        editor, path = self.tabs[at].editor, ("spaces", street, "name")
        self.edits.discard(editor.value_at(path))  # typed over on purpose
        editor.type_in(path, mark := f"Mark {next(self.marks)}.")
        self.edits.add(mark)

    @rule(at=TABS, step=st.sampled_from(["undo", "redo", "follow"]))
    def step(self, at, step):
        editor = self.tabs[at].editor
        before, told = (editor.board_id, self.marks_in(editor)), editor.news
        try:
            getattr(editor, step)()
        except RefusalError:
            assert self.library.boards.ids(deleted=True)
        if (editor.board_id, editor.news) == (before[0], told):
            self.edits -= before[1] - self.marks_in(editor)  # taken back on purpose

    @rule(at=TABS)
    def open_another_board(self, at):
        self.tabs[at].editor.start_from(mp.load_board("world"))

    @rule(at=TABS, lesson=st.integers(1, 2), step=st.integers(1, 9))
    def learn(self, at, lesson, step):
        self.tabs[at].library.note_progress(lesson, step)
        self.progress[lesson] = max(step, self.progress.get(lesson, 0))

    @rule(at=TABS, seat=TABS)
    def name_a_player(self, at, seat):
        lobby = self.tabs[at].lobby
        is_behind = lobby.model.rows[seat][0] != self.names.get(seat, lobby.model.rows[seat][0])
        lobby.model.entrants[seat].player_name = name = f"Name {next(self.marks)}"
        notice = lobby.keep()
        assert notice or not is_behind
        self.names[seat] = self.names[seat] if is_behind else name

    def marks_in(self, editor):
        return {it["name"] for it in editor.data["spaces"]}

    def files(self, folder):
        return [folder.path(it, gone) for gone in (False, True) for it in folder.ids(gone)]

    @invariant()
    def every_saved_move_is_on_the_disk(self):
        kept = [mp.Game.load(it).history for it in self.files(self.library.games)]
        for history in self.histories:
            assert any(it[: len(history)] == history for it in kept)

    @invariant()
    def every_edit_is_in_some_board(self):
        shelf = self.library.boards
        things = [shelf.read(it, deleted=gone) for gone in (False, True) for it in shelf.ids(gone)]
        assert self.edits <= {
            it["name"] for thing in things for it in thing.data["typed"]["spaces"]
        }

    @invariant()
    def progress_and_choices_are_the_newest(self):
        rows = KeptLobby(language(), self.library, {}).model.rows
        assert {seat: rows[seat][0] for seat in self.names} == self.names
        assert self.library.progress() == self.progress


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=25, stateful_step_count=30)
TestTwoTabs.pytestmark = [pytest.mark.slow, pytest.mark.newest]
