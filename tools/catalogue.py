"""Brings the gettext catalogues up to date: `python -m tools.catalogue [NEW_LANGUAGE]`."""

import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from monopoly_panel.drawing.looks import look_of
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.formats.lessons import PLAYERS
from monopoly_panel.lessons.courses import LESSON_FILES, PUZZLES
from monopoly_panel.text.language import CATALOGUES, ENGLISH, patterns_in
from monopoly_panel.text.names import BOT_NAMES

PACKAGE = Path(__file__).parents[1] / "monopoly_panel"
BOARDS_WITH_LOCAL_NAMES = ("dhaka", "bangladesh", "dhoni", "buet")
_BANGLA = re.compile("[\u0985-\u09b9]")


def _from_source() -> Iterator[tuple[str, str]]:
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    keywords = dict.fromkeys(("say", "_say", "N_", "Message"))
    for file, _, message, *_ in extract_from_dir(PACKAGE, methods, keywords=keywords):
        yield message, file


def _from_boards() -> Iterator[tuple[str, str]]:
    for board in map(built_in, BUILT_IN):
        places = board.spaces if board.id in BOARDS_WITH_LOCAL_NAMES else ()
        stories = (card.story for card in board.chance + board.chest)
        for text in (board.name, look_of(board).name, *(place.name for place in places), *stories):
            yield text, f"themes/{board.id}.toml"


def _from_lessons() -> Iterator[tuple[str, str]]:
    for number, path in LESSON_FILES.items():
        lesson = tomllib.loads(path.read_text("utf-8"))
        yield from ((lesson[key], f"lessons/course/{path.name}") for key in ("title", "about"))
        for step in lesson["steps"]:
            texts = [step.get(key, "") for key in ("text", "question", "right", "after")]
            texts += [text for pair in step.get("wrong", []) for text in pair["answer" in step :]]
            texts += hints if isinstance(hints := step.get("hint", []), list) else [hints]
            texts += step.get("instead", {}).values()
            # An answer that is only a formula has no words.
            worded = (
                text
                for text in texts
                if text and not (text[0] == "{" and text.find("}") == len(text) - 1)
            )
            if number in PUZZLES:
                yield from (
                    (sentence, "puzzles") for text in worded for sentence, _ in patterns_in(text)
                )
            else:
                yield from ((text, f"lessons/course/{path.name}") for text in worded)


def template(code: str = "bn") -> Catalog:
    """Every string that a player can read, and that is not in this language already."""
    catalog = Catalog(project="monopoly-panel")
    names = [(name, "names") for name in (*PLAYERS, "Mita", *BOT_NAMES)]
    for text, place in (*_from_source(), *names, *_from_boards(), *_from_lessons()):
        if code != ("bn" if _BANGLA.search(text) else ENGLISH):
            catalog.add(text, locations=[(place, None)])
    return catalog


def write(catalog: Catalog, path: Path) -> None:
    for message in catalog:
        # Babel takes "80% of" for a format of Python's.
        message.flags.discard("python-format")
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def main(new_languages: list[str]) -> None:
    for code in {*new_languages, *(path.stem for path in CATALOGUES.glob("*.po"))}:
        path = CATALOGUES / f"{code}.po"
        catalog = Catalog(code, project="monopoly-panel", fuzzy=False)
        if path.exists():
            with path.open("rb") as file:
                catalog = read_po(file)
        catalog.update(template(code), no_fuzzy_matching=True, update_creation_date=False)
        write(catalog, path)
        missing = sum(not message.string for message in catalog if message.id)
        print(f"{path.name}: {missing} strings to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
