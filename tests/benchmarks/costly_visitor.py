"""One visitor who asks for every kind of long work at once, until this process is ended."""

import asyncio
import sys

from monopoly_panel.storage.keys import key_of
from monopoly_panel.storage.library import Library
from tests.support.rooms import secret_of
from tests.support.socket_page import SocketPage, until

NAME = "Greedy"
# Each of the visitor's saved games is named for what is done with it.
QUERIES = {"play": "?game={}", "download": "?game={}", "review": "?replay={}&review=1"}


async def open_tab(port, save):
    page = await SocketPage(NAME).open(port, query=QUERIES[save.name].format(save.id))
    if save.name == "download":
        click = await until(lambda: page.button("Download the replay"), 600)
        for _ in range(8):
            click()
    return page


async def main(port):
    saves, tabs = Library(key_of(secret_of(NAME))).games.summaries(), []
    for use in ("download", "play"):
        tabs += await asyncio.gather(*(open_tab(port, save) for save in saves if save.name == use))
    print("ready", flush=True)
    tabs += await asyncio.gather(*(open_tab(port, save) for save in saves if save.name == "review"))
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
