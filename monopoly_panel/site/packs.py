"""Puts Pyodide, the libraries and the game into a few compressed files."""

import gzip
import json
import shutil
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from monopoly_panel.formats.boards import THEMES
from monopoly_panel.site import downloads
from monopoly_panel.storage.database import DATABASE_FILE, Database, url_of

PACKAGE = Path(__file__).parents[1]
Files = Mapping[str, bytes]
_PYODIDE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"
# In the order in which a page runs them.
_SCRIPTS = (
    "panel/dist/bundled/reactiveesm/*/dist/es-module-shims.min.js",
    "bokeh/server/static/js/bokeh.min.js",
    "bokeh/server/static/js/bokeh-widgets.min.js",
    "panel/dist/panel.min.js",
)
_NOT_IN_A_BROWSER = shutil.ignore_patterns("__pycache__", ".*", "*.png", "*.mjs")


def make_packs(report: Callable[[str], object] = lambda _: None, package: Path = PACKAGE) -> Files:
    """They are split by how often they change, as an update downloads only those that have."""
    node = downloads.node()
    report("Getting Pyodide and the libraries, unless they are cached…")
    pyodide, libraries = downloads.pyodide(), downloads.libraries()
    report("Finding what the game imports, and compiling it…")
    with TemporaryDirectory() as scratch:
        game, data, out = (Path(scratch, name) for name in ("game", "data", "out"))
        shutil.copytree(package, copy := game / PACKAGE.name, ignore=_NOT_IN_A_BROWSER)
        shutil.copytree(THEMES, copy / "themes", ignore=_NOT_IN_A_BROWSER, dirs_exist_ok=True)
        shutil.rmtree(copy / "site" / "web")
        # Its tables are made here, and not at every visit.
        with closing(Database(url_of(data / DATABASE_FILE), is_server=False)):
            database = {f"/data/{DATABASE_FILE}": (data / DATABASE_FILE).read_bytes()}
        out.mkdir()
        command = node, Path(__file__).with_name("gather.mjs"), pyodide, libraries, game, data, out
        downloads.run("Running the game under Pyodide", *command)
        python = [*map(pyodide.joinpath, _PYODIDE), out / "python_stdlib.zip"]
        return {
            "python": _packed({path.name: path.read_bytes() for path in python}),
            "libraries": _packed(_files_in(out, "libraries")),
            "game": _packed(_files_in(out, "game") | database),
            "scripts": _packed(
                {name: next(libraries.glob(name)).read_bytes() for name in _SCRIPTS}
            ),
        }


def _files_in(root: Path, name: str) -> dict[str, bytes]:
    paths = sorted(path for path in (root / name).rglob("*") if path.is_file())
    return {f"/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}


def _packed(files: Files) -> bytes:
    """A line of names and sizes, and then the files. Not every host would compress it."""
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)
