"""A table of one's own, made of the public views. `?of=` says what they show."""

import panel as pn

import monopoly_panel as mp
from tests.support.games import play_out
from tests.support.hosted_app import table

SOURCES = {
    b"table": table,
    b"lesson": lambda: mp.learn(4, language="bn"),
    b"replay": lambda: mp.replay(play_out(mp.Game(["Asha", "Rafi"], seed=1), turns=30)),
}


def composed(source):
    board = mp.BoardView(source, highlight=source.players[0].param.assets)
    return pn.Row(board, pn.Column(mp.Controls(source), mp.PlayersView(source), mp.LogView(source)))


def looks():
    app = table()
    board, players = mp.BoardView(app, width=300), mp.PlayersView(app)

    def resize(_):
        board.width, app.width, players.visible = 400, 500, False

    styles = {"--monopoly-green": "navy", "--monopoly-seat-1": "#010203"}
    return pn.Column(
        *(pn.widgets.Button(label="Resize", on_click=resize), board),
        *(mp.BoardView("world", height=200), players, app),
        styles=styles | {"--monopoly-font": "monospace"},
    )


if pn.state.served:
    source = pn.state.session_args.get("of", [b"table"])[0]
    (looks() if source == b"looks" else composed(SOURCES[source]())).servable()
