"""The plugin that fails a test for a logged error."""

import pytest

from tests.support.servers import ROOT

TESTS = """
import logging, threading
import pytest
from tests.support.servers import Server

def log_failure(name="app"):
    try:
        1 / 0
    except ZeroDivisionError:
        logging.getLogger(name).exception("It failed")

@pytest.fixture
def bad_setup():
    log_failure()

@pytest.fixture
def bad_teardown():
    yield
    log_failure()

@pytest.fixture(scope="module")
def shared_server():
    with Server("noisy", "{port}", cwd=".") as server:
        yield server

def test_fails_for_an_error():
    log_failure()

def test_passes_after_another_tests_error_and_with_a_warning():
    logging.getLogger("app").warning("Careful")

def test_fails_on_another_thread():
    (thread := threading.Thread(target=log_failure)).start()
    thread.join()

def test_fails_without_propagation():
    logging.getLogger("private").propagate = False
    log_failure("private.child")

def test_fails_in_setup(bad_setup):
    pass

def test_passes_and_then_errs_in_teardown(bad_teardown):
    pass

@pytest.mark.logs_error("ZeroDivisionError")
def test_passes_when_expected():
    log_failure()

@pytest.mark.logs_error("ZeroDivisionError")
def test_fails_when_it_never_comes():
    pass

@pytest.mark.logs_error("ZeroDivisionError")
def test_fails_for_a_second_kind():
    log_failure()
    logging.critical("Something else")

def test_fails_for_a_traceback_of_its_own_server():
    with Server("noisy", "{port}", cwd="."):
        pass

def test_fails_for_a_traceback_of_a_shared_server(shared_server):
    pass

def test_passes_with_that_server_afterwards(shared_server):
    pass
"""
NOISY_SERVER = """
import socket, sys, time, traceback
try:
    1 / 0
except ZeroDivisionError:
    traceback.print_exc()
with socket.create_server(("127.0.0.1", int(sys.argv[1]))):
    time.sleep(60)
"""


@pytest.mark.server
def test_each_test_ends_as_its_name_says(pytester, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.makepyfile(test_inner=TESTS, noisy=NOISY_SERVER)
    result = pytester.runpytest_subprocess("-v", "-p", "tests.support.logged_errors")
    result.assert_outcomes(failed=8, passed=4, errors=1)
    result.stdout.no_re_match_line(r".*::test_(fails\w+ PASSED|passes\w+ FAILED)")
    result.stdout.fnmatch_lines(["ERROR *errs_in_teardown*"])
