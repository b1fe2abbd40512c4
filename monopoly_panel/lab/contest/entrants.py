"""Entrants, in a form that can be sent to another process without running their code."""

import pickle
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from monopoly_panel.analysis.workers import pickled
from monopoly_panel.arguments import read_entrant
from monopoly_panel.bots.bot import Bot, Chooser, name_of, read_bot
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field


@dataclass(frozen=True)
class PackedBot:
    name: str
    packed: bytes
    folders: tuple[str, ...]  # the caller's sys.path, which may have grown since a worker started

    def load(self) -> Chooser:
        sys.path += [folder for folder in self.folders if folder not in sys.path]
        bot: Chooser = pickle.loads(self.packed)
        return bot


@dataclass(frozen=True)
class BotFile:
    path: Path
    source: bytes  # read once, as a worker may be on another machine

    @property
    def name(self) -> str:
        return self.path.stem

    def load(self) -> Chooser:
        # Last on the path, so that an entry called random.py hides nothing.
        if (folder := str(self.path.parent)) not in sys.path:
            sys.path.append(folder)
        module = sys.modules["entrant"] = ModuleType("entrant")
        module.__file__ = str(self.path)
        exec(compile(self.source, self.path, "exec"), vars(module))
        bot = _bot_in(vars(module))
        return read_bot(Field(bot() if isinstance(bot, type) else bot, "bot"))


Guest = PackedBot | BotFile
Entrant = Bot | Guest


def _bot_in(names: dict[str, Any]) -> object:
    for name in ("bot", "choose"):
        if name in names:
            return names[name]
    classes = {
        value
        for value in names.values()
        if isinstance(value, type)
        and value.__module__ == names["__name__"]
        and hasattr(value, "choose")
    }
    classes -= {base for kind in classes for base in kind.__mro__[1:]}
    if len(classes) == 1:
        return classes.pop()
    if classes:
        raise ValueError("It has several classes that could play. Say which with `bot = ...`.")
    raise ValueError("It has no `bot`, no function `choose`, and no class with that method.")


def entrants_in(field: Field) -> Iterator[Entrant]:
    """The entrants for a level, a bot, or the path of a file or of a folder of files."""
    if isinstance(field.value, PathLike):
        yield from (
            BotFile(file.resolve(), file.read_bytes()) for file in _files(Path(field.value))
        )
    elif type(bot := read_entrant(field)) is Bot:
        yield bot
    else:
        name = type(bot).__name__ if isinstance(bot, Bot) and not bot.name else name_of(bot)
        yield PackedBot(name, _packed(bot), tuple(map(str, sys.path)))


def table_name(entrant: Entrant) -> str:
    """An entrant's player name, escaped if invalid so that one file cannot stop a contest."""
    name = name_of(entrant)
    try:
        return Field(name).text(len(name))
    except DataError:
        return ascii(name)


def _files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise ValueError(f"{path}: There is no such file or folder.")
    files = [file for file in path.glob("[!._]*.py") if file.is_file()]
    if not files:
        raise ValueError(f"{path}: There is no entrant's .py file in it.")
    return sorted(files, key=lambda file: file.name)


def _packed(bot: Chooser) -> bytes:
    try:
        return pickled(bot, [bot])
    except (TypeError, pickle.PicklingError) as error:
        raise ValueError(f"The bot {name_of(bot)} cannot be pickled: {error}") from error
