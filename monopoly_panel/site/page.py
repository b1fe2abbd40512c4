"""The site's one page, with what it says before Python has started."""

import hashlib
from pathlib import Path
from typing import Any

from monopoly_panel.messages import N_
from monopoly_panel.text.language import language, language_codes
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import source

_SCRIPTS = "packs.js", "files.js", "records.js", "notices.js", "updates.js", "page.js"
_WORDS = {
    "title": N_("Bangladeshi Monopoly"),
    "about": N_("Buy up Dhaka, from Mirpur Road to Karwan Bazar."),
    "starting": N_("Opening…"),
    "downloading": N_("Downloading the game: {done} of {total} MB"),
    "preparing": N_("Setting up the board. Next time this will be quick."),
    "tooOld": N_("This browser is too old for the game. Please update it."),
    "notDownloaded": N_("The game could not be downloaded. Check your connection."),
    "failed": N_("The game has stopped. What was saved is safe."),
    "unsaved": N_(
        "This browser is not saving your moves, as its storage is full or blocked. Before you"
        " leave, use Export everything, under Saved games."
    ),
    "needsNetwork": N_("Rooms and classes need the internet, and you are offline."),
    "newVersion": N_("There is a new version of the game ({total} MB). Your games will stay."),
    "updated": N_("The new version is ready. It opens the next time that the game starts."),
    "slow": N_("The connection is slow or broken. Still trying…"),
    "noServer": N_("The server for rooms and classes does not answer. It may be switched off."),
    "goAnyway": N_("Go there anyway"),
    "restart": N_("Restart now"),
    "cancel": N_("Cancel"),
    "notUpdated": N_("The new version could not be downloaded. This one still works."),
    "update": N_("Update"),
    "later": N_("Later"),
    "tryAgain": N_("Try again"),
    "ok": N_("OK"),
}


def web(*names: str) -> str:
    return "".join((Path(__file__).parent / "web" / name).read_text("utf-8") for name in names)


def page_html(release: dict[str, Any]) -> str:
    """`release` names the files and the server. Its version is the hash of all the rest."""
    gaps = {"done": "{done}", "total": "{total}"}
    words = {
        code: {name: language(code)(text, **gaps) for name, text in _WORDS.items()}
        for code in language_codes()
    }
    release = release | {"words": words, "worker": web("packs.js", "memory.js", "worker.js")}
    parts = {
        "style": web("page.css"),
        "script": source("shell/storage.js") + web(*_SCRIPTS),
        "languages": {code: language(code).name for code in language_codes()},
    }

    def render(version: str) -> str:
        versioned = release | {"version": version}
        return markup.render("site", language(), release=versioned, source=source, **parts)

    return render(hashlib.sha256(render("").encode()).hexdigest()[:16])
