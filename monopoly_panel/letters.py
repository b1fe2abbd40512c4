"""What `re` does not know of letters. The `regex` package does, but cannot run in a browser."""

import re
import unicodedata
from functools import cache

LETTER = r"[^\W\d_]"
# In the scripts of India and Bangladesh, a virama joins two consonants into one letter.
_CONJUNCT = (
    r"[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d]\u200d?"
    r"[क-हক-হ\u09dc-\u09dfৰৱક-હକ-ହక-హക-ഹ]"
)
_FLAG, _JOINED_EMOJI = r"[\U0001f1e6-\U0001f1ff]{2}", r"\u200d[\u2190-\U0001faff]"
# Joiners, the later parts of a Korean syllable, skin tones, and the tags of a region's flag.
_OTHER_PARTS = r"\u200c\u200d\u1160-\u11ff\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"


@cache
def marks() -> str:
    """Vowel signs and accents, for use inside a character class. To `re` they end a word."""
    codes = (code for code in range(0x10000) if unicodedata.category(chr(code))[0] == "M")
    return "".join(rf"\u{code:04x}" for code in codes)


@cache
def _one_letter() -> re.Pattern[str]:
    parts = rf"{_CONJUNCT}|{_JOINED_EMOJI}|[{marks()}{_OTHER_PARTS}]"
    return re.compile(rf"(?s)(?:\r\n|{_FLAG}|.)(?:{parts})*")


def count_letters(text: str) -> int:
    """As a reader counts them: ক্ষ্মী is one, and so is a flag."""
    return len(_one_letter().findall(text))


def with_dollars(text: str) -> str:
    """Every currency's sign becomes "$"."""
    return "".join("$" if unicodedata.category(sign) == "Sc" else sign for sign in text)
