"""Keeps the keys in links out of Tornado's logs, which quote the address of a request."""

import logging
import re

_KEY = re.compile(r"(?i)(\bkey(?:=|%3D))[^&\s'\"]+")


def _hide_keys(record: logging.LogRecord) -> bool:
    if _KEY.search(message := record.getMessage()):
        record.msg, record.args = _KEY.sub(r"\1...", message), None
    return True


def hide_keys_in_logs() -> None:
    for name in ("tornado.access", "tornado.application", "tornado.general"):
        logging.getLogger(name).addFilter(_hide_keys)
