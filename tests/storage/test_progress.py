"""Lesson progress, and the board draft that version 1.0 kept in the browser."""

import json

import pytest

import monopoly_panel as mp
from monopoly_panel.storage import board_drafts
from monopoly_panel.storage.library import DONE


def test_a_skipped_step_counts_as_reached_but_not_as_solved(library):
    for step, is_solved in enumerate([True, False, True]):
        library.note_step(3, step, is_solved)
    assert (library.solved(), library.progress()) == ({3: {0, 2}}, {3: 2})


def test_progress_from_before_solved_steps_were_recorded_counts_as_solved(library):
    library.note_progress(3, 2)
    library.note_step(3, 4, True)
    assert library.solved() == {3: {0, 1, 4}}


def test_a_browsers_draft_is_imported_once_and_stays_deleted(library):
    board = mp.load_board("classic").to_dict(stories=True) | {"name": "Ours"}
    stored = {"board draft": json.dumps({"typed": board | {"bail": "7x"}, "board": board})}
    library.take_in(stored)
    [board_id] = library.boards.ids()
    document = library.boards.read(board_id)
    assert board_drafts.draft_in(document).typed["bail"] == "7x"
    assert board_drafts.playable_in(document).name == "Ours"
    library.boards.delete(board_id)
    library.take_in(stored)
    assert library.boards.ids() == []


@pytest.mark.parametrize("draft", ["{", "[]", '{"typed": {}, "board": {}}'])
def test_a_damaged_draft_is_skipped_and_progress_is_still_imported(library, draft):
    library.take_in({"board draft": draft, "lesson 1": "2"})
    assert (library.boards.ids(), library.progress()) == ([], {1: 2})


def test_a_stale_tab_takes_no_done_mark_away(library):
    library.note_progress(4, DONE)
    library.note_progress(4, 1)
    library.take_in({"lesson 4": "2", "lesson 5": "done", "lesson 6": ["x"]})
    assert library.progress() == {4: DONE, 5: DONE}
