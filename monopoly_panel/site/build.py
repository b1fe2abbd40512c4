"""Writes the static site."""

import gzip
import hashlib
import json
import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from monopoly_panel.formats.boards import THEMES
from monopoly_panel.site import downloads
from monopoly_panel.site.page import page_html, web
from monopoly_panel.storage.database import DATABASE_FILE, Database, url_of
from monopoly_panel.ui.assets import FOLDER as UI

PACKAGE = Path(__file__).parents[1]
Files = Mapping[str, bytes]
# In the order in which a page runs them.
_SCRIPTS = (
    "panel/dist/bundled/reactiveesm/*/dist/es-module-shims.min.js",
    "bokeh/server/static/js/bokeh.min.js",
    "bokeh/server/static/js/bokeh-widgets.min.js",
    "panel/dist/panel.min.js",
)
_NOT_IN_A_BROWSER = shutil.ignore_patterns("__pycache__", "*.png", "*.mjs", "*.mako")


def build(
    folder: Path,
    server: str = "",
    report: Callable[[str], object] = lambda _: None,
    app: str = "monopoly_panel.site.app",
    rehearsal: str = "monopoly_panel.site.rehearsal",
    extra_modules: tuple[Path, ...] = (),
) -> int:
    """Gives the bytes of a first visit. Raises ValueError and OSError."""
    server, earlier = _server_address(server), _earlier_files(folder)
    node = downloads.node()
    report("Getting Pyodide and the libraries, unless they are cached…")
    pyodide, libraries = downloads.pyodide(), downloads.libraries()
    report("Finding what the game imports, and compiling it…")
    with TemporaryDirectory() as scratch:
        game, data, out = (Path(scratch, name) for name in ("game", "data", "out"))
        shutil.copytree(PACKAGE, game / PACKAGE.name, ignore=_NOT_IN_A_BROWSER)
        shutil.copytree(THEMES, game / PACKAGE.name / "themes", dirs_exist_ok=True)
        shutil.rmtree(game / PACKAGE.name / "site" / "web")
        for module in extra_modules:
            shutil.copy(module, game)
        # It is migrated here, so that the site needs no Alembic.
        with closing(Database(url_of(data / DATABASE_FILE), is_server=False)):
            empty_database = (data / DATABASE_FILE).read_bytes()
        out.mkdir()
        script = Path(__file__).with_name("gather.mjs")
        arguments = pyodide, libraries, game, data, out, rehearsal
        downloads.run("Running the game under Pyodide", node, script, *arguments)
        runtime = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
        packs = {
            "python": {name: (pyodide / name).read_bytes() for name in runtime}
            | {"python_stdlib.zip": (out / "python_stdlib.zip").read_bytes()},
            "libraries": _files_in(out, "libraries"),
            "game": _files_in(out, "game") | {f"/data/{DATABASE_FILE}": empty_database},
            "scripts": {name: next(libraries.glob(name)).read_bytes() for name in _SCRIPTS},
        }
    return _write(
        folder, {name: _packed(files) for name, files in packs.items()}, app, server, earlier
    )


def _server_address(typed: str) -> str:
    address = urlsplit(typed.strip())
    if typed and (address.scheme not in ("http", "https") or not address.hostname):
        raise ValueError(f"Write the server as in https://monopoly.example.org, not {typed!r}.")
    if address.username or address.password:
        raise ValueError("The server's address would be public, so it cannot hold a password.")
    return address._replace(query="", fragment="").geturl()


def _earlier_files(folder: Path) -> list[Path]:
    """Those of the site that was last written there. Anyone else's files are left alone."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and not a folder.")
    named = [
        path for path in folder.glob("*") if re.fullmatch(r"[\w-]+-[0-9a-f]{16}\.\w+", path.name)
    ]
    ours = [path for path in named if path.name.startswith("monopoly-")]
    taken = [name for name in ("index.html", "service-worker.js") if (folder / name).exists()]
    if taken and not ours:
        raise ValueError(f"{folder / taken[0]} belongs to another site. Name an empty folder.")
    return ours


def _files_in(root: Path, name: str) -> dict[str, bytes]:
    paths = sorted(path for path in (root / name).rglob("*") if path.is_file())
    return {f"/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}


def _packed(files: Files) -> bytes:
    """A line of names and sizes, and then the files. It is compressed here, as some hosts do not."""
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def _write(folder: Path, packs: Files, app: str, server: str, earlier: list[Path]) -> int:
    """A file is named by its content, so two versions never mix, and share what they can."""
    files: dict[str, bytes] = {}

    def add(name: str, content: bytes) -> str:
        stem, suffix = name.split(".")
        files[name := f"monopoly-{stem}-{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"] = (
            content
        )
        return name

    names = {name: add(f"{name}.pack", content) for name, content in packs.items()}
    manifest = json.loads((UI / "static" / "manifest.json").read_bytes())
    for name in ("icon.svg", "icon-192.png", "icon-512.png"):
        names[name] = add(name, (UI / "static" / name).read_bytes())
    manifest |= {"start_url": "./", "scope": "./"}
    manifest["icons"] = [icon | {"src": names[icon["src"]]} for icon in manifest["icons"]]
    names["manifest"] = add("manifest.json", json.dumps(manifest).encode())
    sizes = {name: len(content) for name, content in files.items()}
    page = page_html({"names": names, "sizes": sizes, "app": app, "server": server}).encode()
    # In this order, a folder that is being served is never without a file that it names.
    files["service-worker.js"] = (
        web("service-worker.js") + (UI / "static" / "notify.js").read_text("utf-8")
    ).encode()
    files["index.html"] = page
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for path in earlier:
        if path.name not in files:
            path.unlink()
    return sum(map(len, files.values()))
