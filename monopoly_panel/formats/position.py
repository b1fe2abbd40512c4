"""Reads the players and the assets of a scenario or a save, refusing an impossible position."""

from monopoly_panel.engine.board import ASSETS, HOTEL, JAIL, STREETS, Board
from monopoly_panel.engine.luck import MAX_OPENING, MIN_OPENING
from monopoly_panel.engine.names import position_in, seat_in
from monopoly_panel.engine.rules.buildings import bank_stock
from monopoly_panel.engine.rules.jail import JAIL_TRIES
from monopoly_panel.engine.snapshot import PLAYER_KEYS
from monopoly_panel.engine.state import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    PLAYER_NAME_LENGTH,
    Player,
    State,
)
from monopoly_panel.fields import Field
from monopoly_panel.messages import Message

MAX_FIXED_LUCK = 100_000
MAX_SEED = 2**256
MAX_CASH = 10**18


def read_players(field: Field, board: Board, cash: int) -> list[Player]:
    rows = field.items(MIN_PLAYERS, MAX_PLAYERS)
    return [_read_player(seat, row, board, cash) for seat, row in enumerate(rows)]


def _read_player(seat: int, field: Field, board: Board, cash: int) -> Player:
    if isinstance(field.value, str):
        return Player(seat, field.text(PLAYER_NAME_LENGTH), cash)
    keys = field.record(PLAYER_KEYS)
    in_jail = keys["in_jail"].otherwise(False).flag()
    bankrupt = keys["bankrupt"].otherwise(False).flag()
    player = Player(
        seat,
        name=keys["name"].text(PLAYER_NAME_LENGTH),
        cash=keys["cash"].otherwise(0 if bankrupt else cash).whole(0, 0 if bankrupt else MAX_CASH),
        position=position_in(keys["position"].otherwise(JAIL if in_jail else 0), board),
        in_jail=in_jail,
        jail_rolls=keys["jail_rolls"].otherwise(0).ruled(0, JAIL_TRIES - 1),
        jail_cards=keys["jail_cards"].otherwise(0).whole(),
        bankrupt=bankrupt,
    )
    if in_jail and player.position != JAIL:
        keys["in_jail"].fail(Message("A player in jail is at position 10."))
    if player.jail_rolls and not in_jail:
        keys["jail_rolls"].fail(Message("{player} is not in jail.", player=player.name))
    return player


def read_seat(field: Field, state: State) -> int:
    """The seat of a player who is still in the game."""
    player = state.players[seat_in(field, state)]
    if player.bankrupt:
        field.fail(Message("{player} is bankrupt.", player=player.name))
    return player.seat


def read_asset(field: Field, state: State) -> int:
    position = position_in(field, state.board)
    if position not in ASSETS:
        field.fail(Message("{place} cannot be owned.", place=state.board.spaces[position]))
    return position


def place_assets(field: Field, state: State) -> None:
    built: dict[int, Field] = {}
    for key, row in field.otherwise({}).entries():
        position = read_asset(key, state)
        named = type(row)({"owner": row.value}, row.key) if isinstance(row.value, str) else row
        keys = named.record(("owner", "buildings", "mortgaged"))
        if state.owners[position] is not None:
            key.fail(Message("This is given twice."))
        state.set_owner([position], read_seat(keys["owner"], state))
        if keys["mortgaged"].otherwise(False).flag():
            state.mortgaged |= {position}
        if level := keys["buildings"].otherwise(0).whole(0, HOTEL):
            if position not in STREETS:
                keys["buildings"].fail(Message("Only streets can be built on."))
            state.set_buildings(position, level)
            built[position] = keys["buildings"]
    for position, buildings in built.items():
        if reason := _cannot_stand(state, position):
            buildings.fail(reason)
        if state.settings.limited_buildings and not field.is_stored and min(bank_stock(state)) < 0:
            buildings.fail(Message("The bank does not have that many buildings."))


def _cannot_stand(state: State, position: int) -> Message | None:
    street, group = state.board.spaces[position], state.board.family[position]
    if len({state.owners[member] for member in group}) > 1:
        return Message("Building needs the whole colour group of {place}.", place=street)
    if group & state.mortgaged:
        return Message("A colour group cannot have both buildings and a mortgaged street.")
    return None


def read_roll(field: Field) -> tuple[int, int]:
    first, second = (die.whole(1, 6) for die in field.items(2, 2))
    return first, second


def read_dice(field: Field) -> tuple[tuple[int, int], ...]:
    return tuple(map(read_roll, field.otherwise([]).items(0, MAX_FIXED_LUCK)))


def read_openings(field: Field) -> tuple[int, ...]:
    items = field.otherwise([]).items(0, MAX_FIXED_LUCK)
    return tuple(item.ruled(MIN_OPENING, MAX_OPENING) for item in items)


def read_seed(field: Field) -> int:
    return field.whole(-MAX_SEED, MAX_SEED)
