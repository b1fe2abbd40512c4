"""The games that are saved after every move.

A save is stored in parts of a hundred moves, and its row holds what follows them. So a move writes
as little late in a game as early. Put end to end, the pieces are an ordinary save file.
"""

import json
import logging
from dataclasses import dataclass, field

import sqlalchemy as sa

from monopoly_panel.engine.match import Match
from monopoly_panel.errors import DataError, SaveError
from monopoly_panel.fields import Field
from monopoly_panel.formats.saves import GrowingSave, Saved, parse_save
from monopoly_panel.storage.database import as_text
from monopoly_panel.storage.items import Document, Items, Json
from monopoly_panel.storage.schema import items, moves

logger = logging.getLogger(__name__)
GAME_NAME_LENGTH = 40
_LAST = 2**30  # the number under which the row's body is sorted


@dataclass(frozen=True)
class SaveSummary:
    id: str
    saved: float = 0
    name: str = ""  # if the player gave it one
    is_copy: bool = False
    coach: bool = False
    is_damaged: bool = False
    names: list[str] = field(default_factory=list)
    board: str = ""
    round: int = 0
    is_over: bool = False
    has_moves: bool = False
    colours: list[str] = field(default_factory=list)
    owners: list[int | None] = field(default_factory=list)
    positions: list[int | None] = field(default_factory=list)

    @property
    def can_go_on(self) -> bool:
        return bool(self.names) and not (self.is_over or self.is_damaged)


def label_of(game: Match) -> Json:
    return {
        "is_damaged": False,
        "names": [player.name for player in game.players],
        "board": game.board.name,
        "round": game.state.round,
        "is_over": game.winner is not None,
        "has_moves": bool(game.history),
        "colours": [space.colour for space in game.board.spaces],
        "owners": list(game.state.owners),
        "positions": [None if player.bankrupt else player.position for player in game.players],
    }


class Games(Items):
    def summaries(self, deleted: bool = False) -> list[SaveSummary]:
        """The newest first."""
        return [SaveSummary(game.id, game.saved, **game.label) for game in self.listed(deleted)]

    def summary(self, game_id: str) -> SaveSummary:
        """A blank one if there is no such game."""
        with self.database.transaction() as connection:
            return SaveSummary(game_id, **self._label(connection, game_id))

    def content(self, game_id: str) -> bytes:
        return self._save_file(game_id)[1]

    def rename(self, game_id: str, name: str) -> None:
        """Name a game. With no name it is listed by its players. Raises RefusalError."""
        name = Field(name).text(GAME_NAME_LENGTH, may_be_empty=True)
        self.amend(game_id, name=name, **({"is_copy": False} if name else {}))

    def amend(self, game_id: str, **facts: object) -> None:
        """Change its summary. The revision stays, so a tab that plays the game can go on."""
        with self._changing() as (connection, own):
            label = as_text(own._label(connection, game_id) | facts)
            connection.execute(sa.update(items).where(*own._named(game_id)).values(label=label))

    def load(self, game_id: str, kind: type[Saved]) -> tuple[Saved, Field, int]:
        """The game, what its table stored, and its revision. Raises SaveError."""
        revision, content = self._save_file(game_id)
        try:
            return *parse_save(content, kind), revision
        except DataError as error:
            logger.warning(
                "The saved game %s cannot be opened: %s It is kept. To get a backup's copy, delete"
                " it for good under Saved games, and run `monopoly-panel restore BACKUP`.",
                *(game_id, error),
            )
            raise SaveError(error.reason, error.key, game_id) from None

    def save(self, over: Document, save: GrowingSave, ending: bytes, label: Json) -> Document:
        """Store the moves that have changed. Raises StaleError and RefusalError."""
        with self._changing() as (connection, own):
            size = len(save.body) + len(ending)
            revision, is_new = own._put(connection, over, label, ending, size)
            parts = save.parts(is_whole=is_new)
            key = {"owner": own.owner, "id": over.id}
            connection.execute(_DELETE_PARTS, key | {"first": min(parts)})
            rows = [key | {"number": number, "content": part} for number, part in parts.items()]
            connection.execute(sa.insert(moves), rows)
        save.mark_as_stored()
        return Document(over.id, revision)

    def has_stored(self, game_id: str, save: GrowingSave) -> bool:
        """Whether the stored parts are this save's. An imported file has none at first."""
        own = moves.c.owner == self.owner, moves.c.id == game_id
        with self.database.transaction() as connection:
            rows = connection.execute(sa.select(moves.c.number, moves.c.content).where(*own))
            return {row.number: row.content for row in rows} == save.parts(is_whole=True)

    def _label(self, connection: sa.Connection, game_id: str) -> Json:
        text = connection.scalar(sa.select(items.c.label).where(*self._named(game_id)))
        return dict(json.loads(text or "{}"))

    def _save_file(self, game_id: str) -> tuple[int, bytes]:
        """One statement reads it all, so no move can come in between."""
        parts = sa.select(moves.c.number, moves.c.content, sa.literal(0).label("revision"))
        ending = sa.select(sa.literal(_LAST), items.c.body, items.c.revision)
        wanted = parts.where(moves.c.owner == self.owner, moves.c.id == game_id).union_all(
            ending.where(*self._named(game_id))
        )
        with self.database.transaction() as connection:
            rows = connection.execute(wanted.order_by("number")).all()
        return rows[-1].revision if rows else 0, b"".join(row.content for row in rows)


_DELETE_PARTS = sa.delete(moves).where(
    moves.c.owner == sa.bindparam("owner"),
    moves.c.id == sa.bindparam("id"),
    moves.c.number >= sa.bindparam("first"),
)
