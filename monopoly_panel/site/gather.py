"""Runs under Pyodide while the site is built. It copies what a rehearsal used, as bytecode.

This is a script, so that it is listening before the package is first imported.
"""

import marshal
import os
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import ModuleType
from typing import Any

LIBRARIES, GAME, OUT = Path("/libraries"), Path("/game"), Path("/out")


async def gather() -> None:
    opened = set[str]()

    def note(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open":
            opened.add(str(arguments[0]))

    def stat(path: Any, real: Any = os.stat, **options: Any) -> Any:
        """Panel checks that some of its files exist, and never opens them."""
        opened.add(str(path))
        return real(path, **options)

    os.stat = stat
    sys.addaudithook(note)
    await import_module("monopoly_panel.site.rehearsal").rehearse()
    modules = [module for module in sys.modules.values() if isinstance(module, ModuleType)]
    used = opened | {str(vars(module).get("__file__")) for module in modules}
    # All of the game's data is wanted, whether or not the rehearsal read it.
    used |= {str(path) for path in GAME.rglob("*") if path.suffix != ".py"}
    for path in map(Path, used):
        if {LIBRARIES, GAME} & {*path.parents} and path.is_file():
            name, content = _compiled(str(path), path.read_bytes())
            (target := OUT / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    _gather_standard_library(used)


def _gather_standard_library(used: set[str]) -> None:
    whole = next(path for path in sys.path if path.endswith(".zip"))
    with (
        zipfile.ZipFile(whole) as source,
        zipfile.ZipFile(OUT / "python_stdlib.zip", "w") as target,
    ):
        for member in sorted(source.namelist()):
            if f"{whole}/{member}" in used:
                name, content = _compiled(member, source.read(member))
                target.writestr(zipfile.ZipInfo(name), content)


def _compiled(name: str, content: bytes) -> tuple[str, bytes]:
    """A module becomes bytecode, without docstrings. Other files stay the same."""
    if not name.endswith(".py"):
        return name, content
    code = compile(content, name, "exec", dont_inherit=True, optimize=2)
    return f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
