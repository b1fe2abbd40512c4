"""Long work is shared out fairly, is done once, and stops when nobody wants it."""

import asyncio
import threading
from collections import Counter
from contextvars import Context

import pytest

from monopoly_panel import background
from monopoly_panel.background import SharedWork, current_visitor, give_way, in_background, in_turn
from tests.support.socket_page import in_a_loop, until


@pytest.fixture(autouse=True)
def _one_step_a_slice(monkeypatch):
    monkeypatch.setattr(background, "SLICE_SECONDS", 0)
    monkeypatch.setattr(background, "MAX_SLICE_SECONDS", 60)


def start(visitor, work):
    (context := Context()).run(current_visitor.set, visitor)
    return asyncio.create_task(in_turn(work), context=context)


def endless(steps, name, ended=None):
    def work(*_):
        try:
            while True:
                steps.append(name)
                give_way()
        finally:
            if ended:
                ended.set()

    return work


@in_a_loop
async def test_many_jobs_or_many_browsers_get_no_more_turns_than_one():
    steps = []
    visitors = [("cafe", "greedy")] * 10 + [("cafe", "modest"), ("home", "other")]
    tasks = [start(visitor, endless(steps, visitor[1])) for visitor in visitors]
    await until(lambda: len(steps) > 120)
    for task in tasks:
        task.cancel()
    assert Counter(steps[20:120]) == {"greedy": 25, "modest": 25, "other": 50}


@in_a_loop
async def test_a_short_wait_is_never_behind_long_work_and_cancelling_stops_the_thread():
    steps, ended = [], [threading.Event() for _ in range(20)]
    tasks = [start(("", str(at)), endless(steps, at, end)) for at, end in enumerate(ended)]
    await until(lambda: len(set(steps)) == 20)
    assert await in_background(sum, [1, 2]) == 3
    for task in tasks:
        task.cancel()
    await until(lambda: all(end.is_set() for end in ended))


@in_a_loop
async def test_shared_work_runs_once_and_until_its_last_waiter_leaves():
    steps, ended = [], threading.Event()
    runs = []
    shared = SharedWork(lambda _: runs.append(1) or endless(steps, "", ended)())
    first, second = (asyncio.create_task(shared.result(print)) for _ in range(2))
    await until(lambda: steps)
    first.cancel()
    seen = len(steps)
    await until(lambda: len(steps) > seen + 5)
    assert (runs, ended.is_set()) == ([1], False)
    second.cancel()
    await until(ended.is_set)


@in_a_loop
async def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        await in_turn(divmod, 1, 0)
