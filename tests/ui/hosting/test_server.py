import asyncio

import pytest
from bokeh.util.token import generate_jwt_token, generate_session_id
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from tests.support.rooms import wait_for
from tests.support.servers import monopoly_panel


@pytest.mark.server
@pytest.mark.lowest
def test_only_the_servers_own_pages_may_open_a_socket(tmp_path):
    async def connect(origin, **headers):
        address = f"ws://127.0.0.1:{running.port}/ws"
        request = HTTPRequest(address, headers={"Origin": origin, **headers})
        socket = await websocket_connect(
            request, subprotocols=["bokeh", generate_jwt_token(generate_session_id())]
        )
        greeting = await asyncio.wait_for(socket.read_message(), 30)
        socket.close()
        return greeting

    with monopoly_panel(
        f"sqlite:///{tmp_path}/rooms.sqlite", "--public-url=https://games.example/"
    ) as running:
        for origin in (running.url, "https://games.example"):
            assert "ACK" in wait_for(connect(origin))
        assert "ACK" in wait_for(connect("http://mylaptop.local:8080", Host="mylaptop.local:8080"))
        assert "To share: https://games.example/" in running.output
        with pytest.raises(HTTPClientError, match="403"):
            wait_for(connect("https://other.example"))
