"""How a board is drawn: its palette, its group colours and its centrepiece."""

import tomllib
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from monopoly_panel.drawing.palette import GROUP_COLOURS, declarations, group_variables
from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import THEMES


@dataclass(frozen=True)
class Look:
    name: str
    board: dict[str, str]  # paper, ink, plate and title
    groups: dict[str, str]
    page: dict[str, list[str]]  # each in light and in dark
    centrepiece: str  # a data URL, so that the ids of several cannot clash on one page

    @property
    def board_style(self) -> str:
        colours = {f"board-{name}": self.board[name] for name in ("paper", "ink", "title")}
        return declarations(colours | group_variables(self.groups) | {"green": self.board["plate"]})

    @property
    def page_style(self) -> str:
        """The CSS for every element of a table that uses this board."""
        pairs = self.page.copy()
        if pairs:
            pairs["pattern"] = [f"{colour}12" for colour in pairs["accent"]]
        either = {
            name: f"var(--if-light,{light}) var(--if-dark,{dark})"
            for name, (light, dark) in pairs.items()
        }
        return self.board_style + declarations(either)


@cache
def look_named(look_id: str) -> Look:
    path = THEMES / "looks" / f"{look_id}.toml"
    data = tomllib.loads(path.read_text("utf-8"))
    drawing = path.with_suffix(".svg").read_text("utf-8").replace('"', "'")
    return Look(
        data["name"],
        data["board"],
        GROUP_COLOURS | data.get("groups", {}),
        data.get("page", {}),
        "data:image/svg+xml," + quote(drawing, safe=" '=/:,()"),
    )


def look_of(board: Board) -> Look:
    return look_named(board.look)
