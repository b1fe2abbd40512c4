"""Room codes and passwords."""

import asyncio
import hmac
import re
import secrets
import unicodedata
from collections import OrderedDict
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from monopoly_panel.background import in_background

CODE_LENGTH = 6
# Without the letters and digits that are mistaken for each other.
_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
MAX_KNOWN = 1000
_HASHER = PasswordHasher()


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(CODE_LENGTH))


def code_in(typed: str) -> str | None:
    """The code in what was typed or pasted, which may be a whole invite link."""
    text = re.split("room=|class=", unicodedata.normalize("NFKC", typed[:500]))[-1].partition("&")[
        0
    ]
    code = "".join(str(unicodedata.digit(char, char.upper())) for char in text if char.isalnum())
    return code if re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code) else None


class Passwords:
    """Hashes and checks room passwords.

    Hashing is slow on purpose, so it runs in the background, once per room. After that this process
    checks the password against a fast digest, which is never stored.
    """

    def __init__(self) -> None:
        self._key, self._known = secrets.token_bytes(32), OrderedDict[str, bytes]()
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    def turn_at(self, code: str) -> asyncio.Lock:
        return self._turns.setdefault(code, asyncio.Lock())

    async def hashed(self, password: str) -> str:
        if not password:
            return ""
        self._learn(hashed := await in_background(_HASHER.hash, _plain(password)), password)
        return hashed

    async def matches(self, hashed: str, password: str) -> bool:
        if hashed in self._known:
            return hmac.compare_digest(self._known[hashed], self._digest(password))
        try:
            await in_background(_HASHER.verify, hashed, _plain(password))
        except VerificationError:
            return False
        self._learn(hashed, password)
        return True

    def _learn(self, hashed: str, password: str) -> None:
        self._known[hashed] = self._digest(password)
        if len(self._known) > MAX_KNOWN:
            self._known.popitem(last=False)

    def _digest(self, password: str) -> bytes:
        return hmac.digest(self._key, _plain(password), "sha256")


def _plain(password: str) -> bytes:
    """Normalise a password, as keyboards encode the same Bangla letters in several ways."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
