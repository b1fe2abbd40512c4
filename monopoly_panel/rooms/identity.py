"""Room codes, the keys in links, and passwords."""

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
from monopoly_panel.messages import Message

CODE_LENGTH, LINK_KEY_LENGTH = 6, 12
# Without the letters and digits that are mistaken for each other.
_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
MAX_KNOWN = 1000
_HASHER = PasswordHasher()
WRONG_LINK = Message("That link or code does not work. It may be mistyped, or have been replaced.")
TOO_MANY_LINKS = Message("Too many links have been made. Replace the link to get a new one.")


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(CODE_LENGTH))


def code_in(typed: str) -> str | None:
    """The code in what was typed or pasted, which may be a whole invite link."""
    code = _letters_after("room=|class=", typed)
    return code if re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code) else None


def link_key(secret: str, purpose: str) -> str:
    """A key that only the holder of `secret` can work out again, so it need not be stored."""
    number = int.from_bytes(hmac.digest(secret.encode(), purpose.encode(), "sha256"))
    base = len(_CODE_ALPHABET)
    return key_in(
        "".join(_CODE_ALPHABET[number // base**at % base] for at in range(LINK_KEY_LENGTH))
    )


def key_in(typed: str) -> str:
    """The key in what was typed or pasted, in groups of four. It may be of any length."""
    return "-".join(re.findall(".{1,4}", _letters_after("key=", typed)))


def _letters_after(name: str, typed: str) -> str:
    """A link's value under that name, or else the whole text: in capitals, with no punctuation."""
    text = re.split(name, unicodedata.normalize("NFKC", typed[:500]))[-1].partition("&")[0]
    return "".join(str(unicodedata.digit(char, char.upper())) for char in text if char.isalnum())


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
