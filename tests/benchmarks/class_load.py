"""Pupils who answer, and their teacher's grid: `python -m tests.benchmarks.class_load --help`."""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import tomli_w

from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from monopoly_panel.timing.clock import LoopClock
from tests.support.classes import start_class
from tests.support.servers import monopoly_panel
from tests.support.socket_page import SocketPage, until

SECONDS_APART, STEPS = 3, 40


def stored_class(folder, url):
    step = {"text": "Think.", "question": "What does {place(39)} cost?", "answer": "price(39)"}
    (path := Path(folder) / "quiz.toml").write_text(
        tomli_w.dumps({"title": "Quiz", "steps": [step] * STEPS})
    )
    with closing(Database(url)) as database:
        return start_class(Hub(database, LoopClock()), path)


def type_in(page, typed):
    (key, _), terms = page.components("Prompt")[0], page.values("Prompt", "terms")[0]
    page.tell(key, [terms["stamp"], typed])


async def take_part(pupil, start, answers, sent):
    """A wrong answer, a right one, and on to the next step."""
    for number in range(answers):
        await asyncio.sleep(start + number * SECONDS_APART - time.perf_counter())
        sent[pupil.name, *divmod(number, 2)] = time.perf_counter()
        type_in(pupil, "400" if number % 2 else "7")
        if number % 2:
            await asyncio.sleep(SECONDS_APART / 2)
            (await until(lambda: pupil.button("Next")))()


async def measure(port, code, options):
    sent, seen = {}, {}

    def grid_changed(rows):
        for row in rows:
            for step in row["answers"]:
                seen.setdefault((row["name"], int(step), 0), time.perf_counter())
                if row["grades"][int(step)] == "1":
                    seen.setdefault((row["name"], int(step), 1), time.perf_counter())

    query = f"?class={code}"
    await SocketPage("Teacher", rows=grid_changed).open(port, query=query)
    pupils = [SocketPage(f"Pupil {number}") for number in range(options.pupils)]
    for pupil in pupils:
        await pupil.open(port, query=query)
        await until(lambda pupil=pupil: pupil.shows("knows you by"))
        type_in(pupil, pupil.name)
        await until(lambda pupil=pupil: pupil.button("Skip step"))
    start, lot = time.perf_counter() + 1, random.Random(1)
    delays = [lot.uniform(0, options.within) for _ in pupils]
    answers = options.seconds // SECONDS_APART
    await asyncio.gather(
        *(
            take_part(pupil, start + late, answers, sent)
            for pupil, late in zip(pupils, delays, strict=True)
        )
    )
    await asyncio.sleep(2)
    times = sorted(1000 * (seen.get(key, float("inf")) - at) for key, at in sent.items())
    print(
        f"{len(times)} answers of {len(pupils)} pupils: median {statistics.median(times):.0f} ms,"
        f" 95% {times[len(times) * 95 // 100]:.0f} ms, most {times[-1]:.0f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=40)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument(
        "--within", type=float, default=SECONDS_APART, help="0 has them all answer at once"
    )
    parser.add_argument("--database", help="a URL; by default a new SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = options.database or f"sqlite:///{folder}/rooms.sqlite"
        code = stored_class(folder, url)
        with monopoly_panel(url) as server:
            asyncio.run(measure(server.port, code, options))
            assert "Traceback" not in server.output, server.output[-3000:]


if __name__ == "__main__":
    main()
