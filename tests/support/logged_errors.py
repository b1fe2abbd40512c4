"""A pytest plugin: an error that is logged during a test fails it.

So does a traceback in the output of a server that the tests started. A test that expects an error
names some of its text: `@pytest.mark.logs_error("ZeroDivisionError")`.
"""

import logging

import pytest

from tests.support.servers import CLOSED_MEANWHILE, Server

_errors = []  # the text of each, since the last check


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "logs_error(*texts): errors with each of these texts must be logged"
    )
    call_handlers = logging.Logger.callHandlers

    # A handler on the root would miss loggers that do not propagate, such as Panel's.
    def record_errors(logger, record):
        if record.levelno >= logging.ERROR:
            _errors.append(f"{record.name}: {logging.Formatter().format(record)}\n")
        call_handlers(logger, record)

    patch = pytest.MonkeyPatch()
    patch.setattr(logging.Logger, "callHandlers", record_errors)
    config.add_cleanup(patch.undo)


def _take_errors():
    for server in list(Server.in_use):
        server.log_tracebacks()
    errors = [_errors.pop(0) for _ in range(len(_errors))]  # other threads may be appending
    return [error for error in errors if not CLOSED_MEANWHILE.search(error)]


def _checked(item, must_come):
    try:
        result = yield
    except BaseException:
        item.add_report_section("call", "errors", "\n".join(_take_errors()))
        raise
    errors = _take_errors()
    expected = [text for marker in item.iter_markers("logs_error") for text in marker.args]
    if unexpected := [error for error in errors if not any(text in error for text in expected)]:
        pytest.fail("An error was logged:\n" + "\n".join(unexpected), pytrace=False)
    missing = [text for text in expected if not any(text in error for error in errors)]
    if must_come and missing:
        pytest.fail(f"No error was logged with {missing}", pytrace=False)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Errors of the fixtures' setup count here too."""
    return (yield from _checked(item, must_come=True))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item):
    return (yield from _checked(item, must_come=False))
