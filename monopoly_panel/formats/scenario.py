"""A position with its luck fixed in advance."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import DECKS, Board
from monopoly_panel.engine.match import AnyMatch
from monopoly_panel.engine.names import position_in, seat_in
from monopoly_panel.engine.notation import read_move
from monopoly_panel.engine.rules.agenda import settle
from monopoly_panel.engine.rules.opening import deal, new_state
from monopoly_panel.engine.settings import read_settings
from monopoly_panel.engine.state import State
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import Field, plain_word
from monopoly_panel.formats import position
from monopoly_panel.formats.board_reader import read_deck
from monopoly_panel.messages import Message

SCENARIO_VERSION = 1
MAX_ACTIONS = 500_000
SCENARIO_KEYS = (
    *("version", "board", "settings", "players", "assets", "turn"),
    *("dice", "chance", "chest", "openings", "seed", "actions"),
)


def read_scenario(
    field: Field, find_board: Callable[[Field], Board], kind: type[AnyMatch]
) -> AnyMatch:
    field.check_version(SCENARIO_VERSION)
    keys = field.record(SCENARIO_KEYS)
    match = kind.from_state(_read_position(keys, find_board))
    for action in keys["actions"].otherwise([]).items(0, MAX_ACTIONS):
        try:
            match.apply(read_named_action(action, match.state))
        except IllegalAction as error:
            action.fail(error.reason)
    return match


def _read_position(keys: dict[str, Field], find_board: Callable[[Field], Board]) -> State:
    board, settings = find_board(keys["board"]), read_settings(keys["settings"])
    stacked = {name: read_deck(keys[name], board) for name in DECKS if keys[name].given}
    if stacked:
        board = replace(board, **stacked)  # type: ignore[arg-type]

    state = new_state([], board, settings, position.read_seed(keys["seed"].otherwise(0)))
    state.decks |= {name: deque(range(len(cards))) for name, cards in stacked.items()}
    state.luck.fixed_dice = position.read_dice(keys["dice"])
    state.luck.fixed_openings = position.read_openings(keys["openings"])
    cash = settings.starting_money or board.start_money
    state.players = position.read_players(keys["players"], board, cash)
    playing = state.seats_from(0)
    if not playing[1:]:
        keys["players"].fail(Message("At least two players must still be in the game."))
    state.turn = position.read_seat(keys["turn"].otherwise(playing[0]), state)
    position.place_assets(keys["assets"], state)
    if not keys["assets"].given:
        deal(state)
    settle(state)
    return state


def read_named_action(field: Field, state: State, seat: int | None = None) -> Action:
    """An action that a person wrote: a short string, or a table that may have names."""
    if not isinstance(field.value, str):
        return read_action(field, state)
    try:
        return read_move(state, field.value, seat)
    except IllegalAction as error:
        field.fail(error.reason)


def read_action(field: Field, state: State | None = None) -> Action:
    """An action in a file, where letter case and quoted numbers are forgiven.

    With a state, names are read too.
    """

    def number(name: str, item: Field) -> int:
        if state is None or name == "step" or not isinstance(item.value, str):
            return item.whole()
        return seat_in(item, state) if name in ("seat", "to") else position_in(item, state.board)

    keys = field.record(("seat", "do", "position", "step", "to", "give", "take"))
    data: dict[str, object] = {}
    for name, item in keys.items():
        if not item.given:
            continue
        if name in ("give", "take"):
            side = item.record(("cash", "assets", "jail_cards"))
            assets = [number("assets", asset) for asset in side.pop("assets").otherwise([]).items()]
            data[name] = {key: side[key].otherwise(0).whole() for key in side} | {"assets": assets}
        else:
            data[name] = plain_word(item.text(40)) if name == "do" else number(name, item)
    try:
        return Action.from_dict(data)
    except IllegalAction as error:
        field.fail(error.reason)
