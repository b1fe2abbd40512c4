"""`monopoly-panel`, printing each time that its event loop was held up, and for how long."""

import asyncio
import sys
import time

from monopoly_panel.cli import main

BEAT = 0.002


def beat(loop, due):
    if (late := time.perf_counter() - due) > 0.005:
        print(f"held {1000 * late:.0f}", flush=True)
    loop.call_later(BEAT, beat, loop, time.perf_counter() + BEAT)


if __name__ == "__main__":
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    loop.call_soon(lambda: beat(loop, time.perf_counter()))
    sys.exit(main())
