"""A page without a browser. It speaks Bokeh's protocol to a real server, over a real socket."""

import asyncio
import json
from base64 import b64decode
from contextlib import asynccontextmanager
from functools import wraps
from itertools import count

from bokeh.util.token import generate_jwt_token, generate_session_id
from panel.io.server import get_server
from tornado.websocket import websocket_connect

from tests.support.rooms import secret_of, wait_for

MOVES = ("Pay debt", "Buy", "Skip", "Pass", "Roll for doubles", "Roll dice", "End turn")


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: wait_for(test(**fixtures)))


async def until(is_true, seconds=120):
    """For a state that gives no signal of its own. Gives what was found."""
    async with asyncio.timeout(seconds):
        while not (found := is_true()):
            await asyncio.sleep(0.01)
    return found


@asynccontextmanager
async def serving(app, **options):
    """A server on the running loop. Gives a function that opens a page of it."""
    server, pages = get_server({"/": app}, address="127.0.0.1", **options), []

    async def open_page(name="Asha", query=""):
        pages.append(await SocketPage(name).open(server.port, query=query))
        return pages[-1]

    server.start()
    try:
        yield open_page
    finally:
        for page in pages:
            page.close()
        server.unlisten()
        # Bokeh 3.10 tells each document of its lost connection in a task, which needs the loop.
        await until(lambda: not any(session.connection_count for session in server.get_sessions()))
        await asyncio.sleep(0)
        await until(lambda: "notify_connection_lost" not in repr(asyncio.all_tasks()))


def plain(value):
    """A property as the browser has it, from the form in which Bokeh sends it."""
    match value:
        case {"type": "map"}:
            return {key: plain(item) for key, item in value.get("entries", [])}
        case list():
            return [*map(plain, value)]
    return value


class SocketPage:
    """`name` stands for a browser: the same name has the same secret.

    Each listener hears the changes of the components' data of its name.
    """

    def __init__(self, name, **listeners):
        self.name, self._listeners = name, listeners
        self.answers = []
        self._models, self._roots, self._visible = {}, [], None
        self._ids = count()

    async def open(self, port, path="", query=""):
        self._socket = await websocket_connect(
            f"ws://127.0.0.1:{port}{path}/ws",
            subprotocols=["bokeh", generate_jwt_token(generate_session_id())],
            compression_options={},
        )
        self._socket.protocol.set_nodelay(True)  # as browsers do
        await self._receive()
        self._send("PULL-DOC-REQ", {})
        self._roots = (await self._receive())["doc"]["roots"]
        self._learn(self._roots)
        self._listening = asyncio.create_task(self._listen())
        self._event("document_ready", {})
        if self.components("Shell"):
            stored, address = {"secret": secret_of(self.name)}, f"http://localhost:{port}/"
            await self.report(stored=stored, query=query, address=address)
            await until(lambda: self.values("Shell", "page")[0].get("screen"), 600)
        return self

    def close(self):
        self._socket.close()

    async def report(self, **report):
        """Gives the server's answer, which comes after all that was sent before it."""
        asked = len(self.answers)
        self.tell(self.components("Shell")[0][0], report)
        return (await until(lambda: self.answers[asked:]))[0]

    def components(self, kind):
        """The id and the data of each one that is on the page."""
        if self._visible is None:
            self._visible = list(self._walk(self._roots))
        found = [(key, self._models[key]) for key in self._visible]
        return [
            (key, self._models[model["data"]["id"]])
            for key, model in found
            if model.get("class_name") == kind
        ]

    def values(self, kind, name):
        """Bokeh leaves out a value that is still the default, which for these is empty."""
        return [plain(data.get(name, {})) for _, data in self.components(kind)]

    def button(self, *labels):
        """The first of these that is enabled, as a function that clicks it. Or else None."""
        offered = {
            button["label"]: (key, button["id"])
            for key, data in self.components("Choices")
            for button in plain(data.get("buttons", []))
            if "id" in button
        }
        found = next((offered[label] for label in labels if label in offered), None)
        return found and (lambda: self.tell(*found))

    async def press(self, *labels, times=1):
        """Each in turn. With `times`, the clicks all leave before any answer can come."""
        for label in labels:
            click = await until(lambda label=label: self.button(label))
            for _ in range(times):
                click()
            await self.report()

    def widget(self, label):
        """The id of Panel's field or button with this label, or None."""
        self.components("")
        named = (
            key for key in self._visible if label in map(self._models[key].get, ("title", "label"))
        )
        return next(named, None)

    def type_in(self, label, text):
        change = {"model": {"id": self.widget(label)}, "attr": "value_input", "new": text}
        self._send("PATCH-DOC", {"events": [{"kind": "ModelChanged", **change}]})

    def choose(self, label, value):
        change = {"model": {"id": self.widget(label)}, "attr": "value", "new": value}
        self._send("PATCH-DOC", {"events": [{"kind": "ModelChanged", **change}]})

    async def fill_in(self, button, fields):
        """Type in the fields, which are by their labels, and click a button of Panel's."""
        model = await until(lambda: self.widget(button))
        for label, text in fields.items():
            self.type_in(label, text)
        self._event("button_click", {"model": {"id": model}})

    async def download(self, label):
        """Press a button, and take the file that the frame offers. Gives its name and content."""
        await self.press(label)
        await until(lambda: self.values("Shell", "downloads")[0])
        key = self.widget(" ")
        change = {"kind": "ModelChanged", "model": {"id": key}, "attr": "clicks", "new": 1}
        self._send("PATCH-DOC", {"events": [change]})
        data = await until(lambda: self._models[key].get("data"))
        return self._models[key]["filename"], b64decode(data.partition(",")[2])

    def shows(self, text):
        self.components("")
        return any(text in str(self._models[key].get("text")) for key in self._visible)

    def tell(self, model, data):
        self._event("data_event", {"model": {"id": model}, "data": data})

    async def _listen(self):
        while (content := await self._receive()) is not None:
            for event in content.get("events", []):
                self._follow(event)

    def _follow(self, event):
        if event["kind"] == "ModelChanged":
            self._models[event["model"]["id"]][event["attr"]] = event["new"]
            if event["attr"] in self._listeners:
                self._listeners[event["attr"]](plain(event["new"]))
            elif event["attr"] == "answer":
                self.answers.append(plain(event["new"]))
            else:
                self._learn(event["new"])

    def _learn(self, value):
        self._visible = None
        if isinstance(value, dict):
            if value.get("type") == "object" and "id" in value:
                self._models[value["id"]] = value.get("attributes", {})
            value = list(value.values())
        for item in value if isinstance(value, list) else ():
            self._learn(item)

    def _walk(self, value):
        if isinstance(value, dict):
            if "id" in value:
                yield value["id"]
                value = self._models.get(value["id"], {})
            value = list(value.values())
        for item in value if isinstance(value, list) else ():
            yield from self._walk(item)

    def _event(self, name, values):
        data = {"type": "event", "name": name, "values": values}
        self._send(
            "PATCH-DOC",
            {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": data}]},
        )

    def _send(self, kind, content):
        for part in ({"msgid": str(next(self._ids)), "msgtype": kind}, {}, content):
            self._socket.write_message(json.dumps(part))

    async def _receive(self):
        parts = [await self._socket.read_message()]
        while parts[-1] is not None and len(parts) < 3:
            parts.append(await self._socket.read_message())
        return parts[-1] and json.loads(parts[-1])
