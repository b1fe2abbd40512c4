"""A table against a bot, in whichever way of serving the command line names."""

import sys

import panel as pn
from bokeh.models import DataTable

import monopoly_panel as mp

SCENARIO = {
    "board": "classic",
    "players": ["Asha", "Rafi"],
    "dice": [[1, 2], [4, 6]],
    "settings": {"turn_timer": 10},
}


def table():
    return mp.play(["Asha", mp.Bot()], game=mp.Game.from_scenario(SCENARIO), speed="fast")


if __name__ == "__main__":
    options = {"port": int(sys.argv[2]), "address": "127.0.0.1"}
    if sys.argv[1] == "show":
        table().show(open=False, **options)
    else:
        pn.serve(table(), show=False, **options)
elif pn.state.served:
    match pn.state.session_args.get("in", [b""])[0]:
        case b"template":
            pn.template.BootstrapTemplate(title="Our club", main=[table()]).servable()
        case b"column":
            pn.Column("# Our club", table()).servable()
        case b"beside":
            pn.panel(DataTable(height=60)).servable()
            table().servable()
        case _:
            table().servable()
