"""Room codes and passwords."""

import re
import secrets
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

CODE_LENGTH = 6
# Without the letters and digits that are mistaken for each other.
_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_HASHER = PasswordHasher()


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(CODE_LENGTH))


def code_in(typed: str) -> str | None:
    """The code in what was typed or pasted, which may be a whole invite link."""
    text = unicodedata.normalize("NFKC", typed[:500]).rpartition("room=")[2].partition("&")[0]
    code = "".join(str(unicodedata.digit(char, char.upper())) for char in text if char.isalnum())
    return code if re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code) else None


def hash_password(password: str) -> str:
    return _HASHER.hash(_plain(password)) if password else ""


def password_matches(hashed: str, password: str) -> bool:
    try:
        return _HASHER.verify(hashed, _plain(password))
    except VerificationError:
        return False


def _plain(password: str) -> bytes:
    """Keyboards encode the same Bangla letters in more than one way."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
