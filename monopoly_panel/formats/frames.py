"""A game's history, or a board's spaces, as the rows of a DataFrame."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from monopoly_panel.engine.board import HOTEL, Board, Space
from monopoly_panel.engine.events import Event, TurnStarted
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.opening import opening_events
from monopoly_panel.engine.rules.rent import rent_of
from monopoly_panel.engine.state import State
from monopoly_panel.engine.timeline import replayable
from monopoly_panel.fields import Field
from monopoly_panel.odds.chain import landing_shares
from monopoly_panel.text.language import language
from monopoly_panel.text.log import actor, log_line

Row = dict[str, Any]
_OF_PLAYER = ("seat", "name", "cash", "position", "in_jail", "jail_cards", "bankrupt")
TURN_COLUMNS = (
    "turn",
    "round",
    "played_by",
    *_OF_PLAYER,
    "net_worth",
    "assets",
    "houses",
    "hotels",
    "space",
)
EVENT_COLUMNS = ("move", "turn", "round", "type", "seat", "text")
_BUILT = ("rent_1_house", "rent_2_houses", "rent_3_houses", "rent_4_houses", "rent_hotel")
SPACE_COLUMNS = (
    *("name", "type", "colour", "price", "house_cost", "tax"),
    *("rent", "rent_group", *_BUILT, "landing_odds", "payback", "payback_hotel"),
)


def dataframe(game: Match, kind: str) -> Any:
    import pandas as pd  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    if Field(kind, "kind").choice(("turns", "events")) == "turns":
        return pd.DataFrame(_turn_rows(replayable(game)), columns=TURN_COLUMNS)
    rows = list(_event_rows(replayable(game)))
    columns = dict.fromkeys([*EVENT_COLUMNS, *(key for row in rows for key in row)])
    # Each kind of event has its own fields, and the gaps would turn whole numbers into floats.
    return pd.DataFrame(rows, columns=[*columns]).convert_dtypes()


def board_dataframe(board: Board) -> Any:
    import pandas as pd  # noqa: PLC0415 - slow to import

    rows = map(partial(_space_row, board), board.spaces, landing_shares(board))
    frame = pd.DataFrame(rows, columns=SPACE_COLUMNS).rename_axis("position")
    # The gaps would turn whole numbers into floats.
    return frame.astype(dict.fromkeys(SPACE_COLUMNS[3:-3], "Int64"))


def _space_row(board: Board, space: Space, odds: float) -> Row:
    """A payback is the number of rivals' rolls in which it earns its cost, on average."""
    row: Row = space.to_dict() | {"landing_odds": odds}
    if (family := board.family.get(at := space.position)) is None:
        return row
    row |= {"rent": rent_of(board, at, frozenset([at])), "rent_group": rent_of(board, at, family)}
    costs = {"payback": (space.price, row["rent"])}
    if space.colour:
        row |= zip(_BUILT, space.rents[1:], strict=True)
        costs["payback_hotel"] = space.price + HOTEL * space.house_cost, space.rents[HOTEL]
    return row | {key: cost / (odds * rent) for key, (cost, rent) in costs.items() if odds * rent}


def _turn_rows(game: Match) -> Iterator[Row]:
    """A row for each player after each turn, including the current turn once it has a move."""
    turn, round_, mover = game.start.turns, game.start.round, game.start.turn
    for now, _ in game.replay():
        state = now.state
        if state.turns != turn or state.moves == game.state.moves:
            for player in state.players:
                levels = [state.buildings[position] for position in player.assets]
                yield {
                    "turn": turn,
                    "round": round_,
                    "played_by": mover,
                    **{name: getattr(player, name) for name in _OF_PLAYER},
                    "space": state.board.spaces[player.position].name,
                    "net_worth": now.net_worth(player.seat),
                    "assets": len(levels),
                    "houses": sum(level % HOTEL for level in levels),
                    "hotels": levels.count(HOTEL),
                }
        turn, round_, mover = state.turns, state.round, state.turn


def _event_rows(game: Match) -> Iterator[Row]:
    def rows(move: int, before: State, after: State, events: list[Event]) -> Iterator[Row]:
        state = before
        for event in events:
            state = after if isinstance(event, TurnStarted) else state
            when = {"move": move, "turn": state.turns, "round": state.round}
            words = log_line(language(), after, event)
            yield event.to_dict() | when | {"seat": actor(event), "text": words}

    before = game.start
    yield from rows(0, before, before, opening_events(before))
    for move, (now, events) in enumerate(game.replay(), start=1):
        yield from rows(move, before, now.state, events)
        before = now.state.copy()
