"""A player that speaks Bokeh's protocol over a real websocket, without a browser."""

import json
import time
from itertools import count

from bokeh.util.token import generate_jwt_token, generate_session_id
from tornado.websocket import websocket_connect

from tests.support.rooms import secret_of

MOVES = ("Pay debt", "Buy", "Skip", "Pass", "Roll for doubles", "Roll dice", "End turn")


class SocketPlayer:
    def __init__(self, name, on_board):
        self.name, self.on_board = name, on_board
        self.buttons = {}  # by the id of their data model
        self.owner = {}  # each data model's component
        self.shell = None
        self.move = None
        self._ids = count()

    async def connect(self, port, code):
        token = generate_jwt_token(
            generate_session_id(), extra_payload={"arguments": {"room": [code]}}
        )
        self.socket = await websocket_connect(
            f"ws://127.0.0.1:{port}/ws?room={code}",
            subprotocols=["bokeh", token],
            compression_options={},
        )
        self.socket.protocol.set_nodelay(True)  # as browsers do
        await self._receive()
        self._send("PULL-DOC-REQ", {})
        self._scan(await self._receive())
        self._event("document_ready", {})
        self.tell(
            self.shell, {"stored": {"secret": secret_of(self.name)}, "address": "http://localhost/"}
        )

    async def listen(self):
        while (content := await self._receive()) is not None:
            for event in content.get("events", []):
                if event.get("attr") == "buttons":
                    self.buttons[event["model"]["id"]] = json.loads(event["new"])
                elif event.get("attr") == "scene":
                    self.move = json.loads(event["new"])["move"]
                    self.on_board(self.move, time.perf_counter())
                elif event.get("attr") == "children":
                    self._scan(event["new"])
            self.press(["OK"])

    def press(self, labels):
        for label in labels:
            for model, buttons in self.buttons.items():
                for button in buttons:
                    if button["label"] == label and button.get("id"):
                        self.tell(self.owner[model], button.pop("id"))
                        return True
        return False

    def tell(self, model, data):
        self._event("data_event", {"model": {"id": model}, "data": data})

    def _scan(self, value):
        if isinstance(value, dict):
            attributes = value.get("attributes", {})
            if attributes.get("class_name") == "Shell":
                self.shell = value["id"]
            elif attributes.get("class_name") == "Choices":
                data = attributes["data"]
                self.owner[data["id"]] = value["id"]
                self.buttons[data["id"]] = json.loads(data["attributes"]["buttons"])
            value = list(value.values())
        for item in value if isinstance(value, list) else ():
            self._scan(item)

    def _event(self, name, values):
        data = {"type": "event", "name": name, "values": values}
        self._send(
            "PATCH-DOC",
            {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": data}]},
        )

    def _send(self, kind, content):
        for part in ({"msgid": str(next(self._ids)), "msgtype": kind}, {}, content):
            self.socket.write_message(json.dumps(part))

    async def _receive(self):
        parts = [await self.socket.read_message() for _ in range(3)]
        return parts[2] and json.loads(parts[2])
