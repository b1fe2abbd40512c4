"""Writes the static site into a folder."""

import hashlib
import json
import re
from pathlib import Path
from urllib.parse import urlsplit

from monopoly_panel.site.packs import Files
from monopoly_panel.site.page import page_html, web
from monopoly_panel.ui.assets import FOLDER as UI
from monopoly_panel.ui.assets import source

PART_BYTES = 400_000
_OURS = re.compile(r"monopoly-[\w-]+-[0-9a-f]{16}\.\w+")
_PAGE, _SERVICE_WORKER = "index.html", "service-worker.js"


class Site:
    """A wrong folder or server raises ValueError here, before the long work of making packs."""

    def __init__(self, folder: Path, server: str = "") -> None:
        self._folder, self._server = folder, server and _server_address(server)
        if folder.exists() and not folder.is_dir():
            raise ValueError(f"{folder} is a file, and not a folder.")
        for path in (folder / _PAGE, folder / _SERVICE_WORKER):
            if path.exists() and b"`monopoly-panel ${" not in path.read_bytes():
                raise ValueError(f"{path} belongs to another site. Name a folder for the game.")

    def write(self, packs: Files) -> int:
        """Replace any earlier version, and leave other files alone. Gives the site's size."""
        files = _files_of(packs, self._server)
        self._folder.mkdir(parents=True, exist_ok=True)
        # The page comes last, so a folder that is being served has all the files that it names.
        for name, content in files.items():
            (self._folder / name).write_bytes(content)
        for path in self._folder.iterdir():
            if _OURS.fullmatch(path.name) and path.name not in files:
                path.unlink()
        return sum(map(len, files.values()))


def _server_address(typed: str) -> str:
    address = urlsplit(typed.strip())
    if address.scheme not in ("http", "https") or not address.hostname:
        raise ValueError(f"Write the server as in https://monopoly.example.org, not {typed!r}.")
    if address.username or address.password:
        raise ValueError("The server's address will be public, so it cannot hold a password.")
    return address._replace(query="", fragment="").geturl()


def _in_parts(name: str, content: bytes) -> Files:
    """So that a weak connection need not last for megabytes. Not every host can resume a file."""
    starts = range(0, len(content), PART_BYTES)
    return {f"{name}{number:03}": content[at : at + PART_BYTES] for number, at in enumerate(starts)}


def _files_of(packs: Files, server: str) -> Files:
    """A file is named by its content, so two versions never mix, and share what they can."""
    files, names, parts = dict[str, bytes](), dict[str, str](), dict[str, dict[str, int]]()

    def add(name: str, content: bytes) -> None:
        stem, suffix = name.split(".")
        names[name] = f"monopoly-{stem}-{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"
        pieces = _in_parts(names[name], content) if suffix == "pack" else {names[name]: content}
        files.update(pieces)
        parts[names[name]] = {part: len(piece) for part, piece in pieces.items()}

    for name, content in packs.items():
        add(f"{name}.pack", content)
    for name in ("icon.svg", "icon-192.png", "icon-512.png"):
        add(name, (UI / "static" / name).read_bytes())
    manifest = json.loads(source("static/manifest.json")) | {"start_url": "./", "scope": "./"}
    manifest["icons"] = [icon | {"src": names[icon["src"]]} for icon in manifest["icons"]]
    add("manifest.json", json.dumps(manifest).encode())
    return files | {
        _SERVICE_WORKER: (web(_SERVICE_WORKER) + source("static/notify.js")).encode(),
        _PAGE: page_html({"names": names, "parts": parts, "server": server}).encode(),
    }
