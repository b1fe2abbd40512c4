"""Gets Pyodide through npm and the libraries through pip, and keeps them for the next build."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

CACHE_VARIABLE = "MONOPOLY_PANEL_CACHE"
PYODIDE, PYTHON, PLATFORM = "pyodide@314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
OLDEST_NODE = 20
# Their own dependencies are named here too, as some of those have no wheel for a browser.
LIBRARIES = (
    *("numpy==2.6.0", "bokeh==3.10.2", "panel==1.12.0", "param==2.6.0", "sqlalchemy==2.1.10"),
    *("babel", "jinja2", "markdown-it-py", "markupsafe", "mdurl", "narwhals", "packaging"),
    *("platformdirs", "pyviz-comms", "pyyaml", "tomli-w", "tqdm", "typing-extensions"),
    *("wrapt", "xyzservices"),
)
# MarkupSafe and PyYAML have only compiled wheels, whose Python works by itself.
_OTHER_PLATFORM = "manylinux2014_x86_64"
_GET_NODE = "Install Node.js, which comes with npm, from nodejs.org or with your package manager."


def run(what: str, *command: str | Path, folder: Path | None = None) -> str:
    """Gives the command's output. Raises ValueError."""
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        ending = "\n".join((done.stderr or done.stdout).strip().splitlines()[-12:])
        raise ValueError(f"{what} failed:\n{ending}")
    return done.stdout


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise ValueError(f"Building the site needs {name}. {_GET_NODE}")


def node() -> str:
    version = run("Starting Node.js", path := program("node"), "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise ValueError(
            f"Building the site needs Node.js {OLDEST_NODE} or later, not {version}. {_GET_NODE}"
        )
    return path


def pyodide() -> Path:
    def fetch(folder: Path) -> None:
        run("Getting Pyodide with npm", program("npm"), "pack", PYODIDE, folder=folder)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(content.read())

    return _cached(PYODIDE.replace("@", "-"), fetch)


def libraries() -> Path:
    def fetch(folder: Path) -> None:
        if not find_spec("pip"):
            raise ValueError(f"Building the site needs pip. Run: {sys.executable} -m ensurepip")
        options = "--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}"
        platforms = f"--platform={PLATFORM}", f"--platform={_OTHER_PLATFORM}"
        pip = sys.executable, "-m", "pip", "download", "--dest", folder
        run("Getting the libraries with pip", *pip, *options, *platforms, *LIBRARIES)
        for wheel in folder.glob("*.whl"):
            shutil.unpack_archive(wheel, folder, "zip")
            wheel.unlink()

    name = hashlib.sha256(repr((PLATFORM, LIBRARIES)).encode()).hexdigest()[:12]
    return _cached(f"libraries-{name}", fetch)


def _cached(name: str, fetch: Callable[[Path], None]) -> Path:
    cache = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("monopoly-panel", False))
    if not (folder := cache.expanduser().resolve() / name).is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # It gets its name only when it is whole, so a broken download is never used.
        with TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, name)).mkdir()
            fetch(draft)
            if not folder.is_dir():  # another build may have been quicker
                draft.rename(folder)
    return folder
