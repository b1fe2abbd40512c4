"""Identifies a browser by a secret that it stores. The server keeps only the secret's hash."""

import hashlib
import re
import secrets


def new_secret() -> str:
    return secrets.token_hex(32)


def is_secret(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"[0-9a-f]{64}", value) is not None


def key_of(secret: str) -> str:
    """Hash a visitor's secret. A fast hash is enough, as the secret is 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()
