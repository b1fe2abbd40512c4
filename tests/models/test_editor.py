import pytest
import sqlalchemy as sa

import monopoly_panel as mp
from monopoly_panel.errors import DataError
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.storage import editing, items, schema
from monopoly_panel.storage.board_drafts import own_boards
from monopoly_panel.text.language import language
from monopoly_panel.ui.editor.labels import mistake_words

NAME, PRICE = ("spaces", 1, "name"), ("spaces", 1, "price")


@pytest.fixture
def tab(library):
    """Opens an editor, as a reload or a second tab would."""

    def open_tab(board_id=""):
        editor = BoardEditor(mp.load_board(), library.boards)
        if board_id:
            editor.open(board_id)
        return editor

    return open_tab


def test_undo_and_redo_survive_a_reload_and_a_run_of_typing_is_one_step(tab):
    editor = tab()
    for path, typed in [(NAME, "O"), (NAME, "Our lane"), (PRICE, "7"), (PRICE, "7x")]:
        editor.type_in(path, typed)
    (editor := tab(editor.document_id)).undo()
    assert (editor.board.spaces[1].name, editor.board.spaces[1].price) == ("Our lane", 600)
    editor.undo()
    assert (editor.board.spaces, editor.can_undo) == (mp.load_board().spaces, False)
    for _ in range(2):
        (editor := tab(editor.document_id)).redo()
    assert (editor.value_at(PRICE), editor.problem.key) == ("7x", "spaces[1].price")


def test_opening_another_board_keeps_the_first_and_undo_goes_back_to_it(tab, library):
    (editor := tab()).type_in(NAME, "Our lane")
    ours = editor.document_id
    for other in ("world", "classic"):
        editor.start_from(mp.load_board(other))
    assert [board.id for board in own_boards(library.boards)] == [ours]
    for _ in range(2):
        (editor := tab(editor.document_id)).undo()
    assert (editor.document_id, editor.value_at(NAME)) == (ours, "Our lane")
    editor.redo()
    assert editor.board.name == mp.load_board("world").name


def test_a_stale_tab_adds_to_the_newer_edit_or_becomes_a_copy(tab, library):
    (first := tab()).type_in(("name",), "Ours")
    second, third = tab(first.document_id), tab(first.document_id)
    first.type_in(NAME, "First")
    second.type_in(PRICE, "7")
    third.type_in(NAME, "Third")
    assert (second.news[1], third.news[1]) == (editing.FOLLOWED, editing.COPIED)
    streets = {own.is_copy: tab(own.id).board.spaces[1] for own in own_boards(library.boards)}
    assert {copy: (street.name, street.price) for copy, street in streets.items()} == {
        False: ("First", 7),
        True: ("Third", 600),
    }
    first.undo()
    assert first.data == second.data, "it catches up, and takes back nothing that it never showed"


def test_a_damaged_board_is_listed_and_never_written_over(tab, library):
    (editor := tab()).type_in(NAME, "Our lane")
    with library.database.transaction() as connection:
        connection.execute(sa.update(schema.items).values(body=b'{"typed', revision=1))
    with pytest.raises(DataError, match=f"{(damaged := editor.document_id)}: This file is damaged"):
        tab(damaged)
    editor.type_in(PRICE, "7")
    assert (len(own_boards(library.boards)), library.boards.content(damaged)) == (2, b'{"typed')


def test_at_the_limit_a_new_board_waits_until_one_is_deleted(tab, library, monkeypatch):
    monkeypatch.setitem(items.MOST, "boards", 1)
    (first := tab()).type_in(NAME, "Our lane")
    (second := tab()).type_in(NAME, "Their lane")
    assert "Delete one first" in str(second.news[1])
    library.boards.delete(first.document_id)
    second.sync()
    assert (second.news[1], tab(second.document_id).value_at(NAME)) == (None, "Their lane")


def test_a_cards_own_text_stays_when_its_effect_changes(tab):
    (editor := tab()).edit(editor.data | {"chance": [{"action": "jail", "text": "Caught!"}]})
    editor.set_card_action("back")
    assert (editor.playable_card.action, editor.playable_card.text) == ("back", "Caught!")


@pytest.mark.parametrize(
    ("path", "typed", "words"),
    [
        (("spaces", 3, "rents", 2), "", "Kazipara, 2 houses: It cannot be empty."),
        (("spaces", 3, "name"), " ", "Kazipara, Name: It cannot be empty."),
        (("utility_multipliers", 1), "x", "Both utilities: 'x' is not a whole number."),
        (("chest", 1, "story"), "x" * 300, "Community Chest, card 2, Story, before the effect: It"),
    ],
)
def test_a_mistake_is_named_as_the_screen_names_it(tab, path, typed, words):
    (editor := tab()).type_in(path, typed)
    assert mistake_words(language(), editor, editor.problem).startswith(words)


def test_a_card_whose_own_text_has_the_old_sum_is_noticed(tab):
    card = {"action": "money", "value": -1500, "text": "A fine of 1,500 taka."}
    (editor := tab()).edit(editor.data | {"chance": [card]})
    assert not editor.contradicts_itself
    editor.type_in(("chance", 0, "value"), "-200")
    assert editor.contradicts_itself


def test_the_open_card_follows_a_deck_that_grows_and_shrinks(tab):
    editor = tab()
    count = len(editor.board.chance)
    editor.add_card()
    editor.set_card_action("back")
    assert (editor.open_card, editor.playable_card.value) == (count, 3)
    for _ in range(count + 1):
        editor.remove_card()
    assert (editor.open_card, editor.board.chance) == (0, mp.load_board().chance[:1])


def test_a_recoloured_street_joins_the_group_of_that_colour(tab):
    editor = tab()
    editor.position = 6
    editor.recolour(editor.board.spaces[1].colour)
    assert {*editor.playable().family[1]} == {1, 3, 6}
