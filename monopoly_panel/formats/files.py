"""Reads files in the encodings that editors use, and writes files atomically."""

import json
import os
import re
import secrets
import shutil
import tomllib
from functools import partial
from pathlib import Path
from typing import Any

from monopoly_panel.background import give_way, giving_way
from monopoly_panel.errors import DataError
from monopoly_panel.messages import Message, quoted

MEGABYTE = 1_000_000
MAX_UPLOAD_BYTES = 5 * MEGABYTE
MAX_NESTING = 32
PathLike = str | os.PathLike[str]

# What Windows-1252 makes of Polish, Turkish, Cyrillic or Greek "ANSI".
_MISREAD = re.compile(r"\ufffd|[£¥][a-zà-ÿ]|[^\W\d][£¥¹³¿¾ŸÝþÞð]|[À-ÿ]{4}")
# A long dotted key costs the TOML parser quadratic time, so it is refused beforehand.
_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\[]{{0,40}}+(?:{_KEY_PART}){{{MAX_NESTING}}}")
_EXTRA = "Extra data"
_TOO_DEEP = Message("It is nested more than {most} levels deep.", most=MAX_NESTING)


def read_text(path: PathLike, most_bytes: int) -> str:
    return decode(read_bytes(path, most_bytes), most_bytes)


def read_bytes(path: PathLike, most_bytes: int) -> bytes:
    """Read at most `most_bytes + 1` bytes, so that the caller can tell a file is too large."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(most_bytes + 1)
    except FileNotFoundError:
        raise DataError(Message("There is no such file.")) from None
    except OSError as error:
        raise DataError(Message("It cannot be read: {cause}.", cause=error.strerror)) from None


def check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise DataError(Message("It is larger than {most} MB.", most=most_bytes // MEGABYTE))


def decode(content: bytes, most_bytes: int) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Western European "ANSI", with any kind of line end."""
    check_size(len(content), most_bytes)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        text = content.decode("cp1252", errors="replace")
        is_partly_utf8 = not content.decode(errors="ignore").isascii()
        if "\0" not in text and (is_partly_utf8 or _MISREAD.search(text)):
            reason = Message("It has letters that are not in UTF-8. Save it as UTF-8.")
            line = 1 + content.count(b"\n", 0, error.start)
            raise DataError(reason, key=f"line {line}") from None
    if "\0" in (text := text.lstrip("\N{BYTE ORDER MARK}").rstrip("\0\x1a")):
        raise DataError(Message("It is not a text file. Save it as UTF-8."))
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def parse(text: str) -> Any:
    """JSON if it starts as JSON does, and TOML otherwise."""
    text = _unwrapped(text)
    return parse_json(text) if text.lstrip().startswith(("{", "//", "/*")) else _parse_toml(text)


def _unwrapped(text: str) -> str:
    """Remove a chat message's code fence, keeping its lines so that line numbers stay right."""
    text = text.lstrip("\N{BYTE ORDER MARK}")
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", text)
    if not text.strip():
        raise DataError(Message("It is empty."))
    return text


def parse_json(text: str) -> Any:
    text, hook = _unwrapped(text), partial(_table, {})
    try:
        return _shallow(json.loads(text.strip("\N{NO-BREAK SPACE}"), object_pairs_hook=hook))
    except RecursionError:
        raise DataError(_TOO_DEEP) from None
    except DataError:
        raise
    except ValueError as error:
        raise _syntax_error("JSON", error, text) from None


def _parse_toml(text: str) -> Any:
    if _DEEP_KEY.search(text):
        raise DataError(_TOO_DEEP)
    # Text copied from a web page has no-break spaces. Those inside quotes may be meant.
    text = re.sub(
        r"""("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')|\xa0""", lambda match: match[1] or " ", text
    )
    try:
        return _shallow(tomllib.loads(text))
    except RecursionError:
        raise DataError(_TOO_DEEP) from None
    except DataError:
        raise
    except ValueError as error:
        raise _syntax_error("TOML", error, text) from None


def _syntax_error(kind: str, error: ValueError, text: str) -> DataError:
    found = re.search(r"line (\d+)", str(error))
    lines = text.split("\n")
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    if re.search(r"[=:\[,]\s*[“”‘’]|^\s*[“”‘’]", line):
        reason = Message('It has curly quotes. Type straight ones: "like this".')
    elif re.match(r'(?:[^"/]|"[^"]*")*/[/*]', line[:1000]):
        reason = Message("It has a comment that starts with a slash. Remove the comment.")
    elif kind == "TOML" and re.search(r"=\s*(\d+,\d|[০-৯])", line):
        reason = Message('Put a number with commas or Bangla digits in quotes: "1,500".')
    elif _ends_too_early(error, text):
        return DataError(Message("It stops in the middle. It was probably cut off in copying."))
    else:
        cause = re.sub(r" \(at .*\)$|: line \d+.*$", "", str(error))[:120]
        reason = Message("This is not valid {kind}: {cause}.", kind=kind, cause=cause)
    return DataError(reason, key=f"line {number}")


def _ends_too_early(error: ValueError, text: str) -> bool:
    if isinstance(error, json.JSONDecodeError):
        is_in_last_word = re.fullmatch(r"[\w\\.-]{0,6}\s*", text[error.pos :])
        return error.msg.startswith("Unterminated") or bool(is_in_last_word and error.msg != _EXTRA)
    return False


def _table(actions: dict[object, dict[str, Any]], pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object. Equal actions share one dict, as a long history repeats a few."""
    give_way()
    if (
        len(pairs) > 1
        and pairs[1][0] == "do"
        and all(type(value) in (int, str) for _, value in pairs)
    ):
        return actions.get(key := tuple(pairs)) or actions.setdefault(key, _no_repeats(pairs))
    return _no_repeats(pairs)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise DataError(Message("This is given twice."), key=quoted(key))
        table[key] = value
    return table


def _shallow(data: Any) -> Any:
    level = [data]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in giving_way(level)
            if isinstance(parent, (dict, list))
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise DataError(_TOO_DEEP)
    return data


def compact_json(data: object) -> bytes:
    """JSON without spaces. A lone surrogate, which a browser can send, is escaped."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Whatever happens, the file holds either all of its old content or all of the new."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
