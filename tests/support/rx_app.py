"""A short game, with an expression beside it. It is served, and is also a notebook's cell."""

import panel as pn

import monopoly_panel as mp

settings = mp.Settings(round_limit=5)
table = mp.play(["Asha", mp.Bot("normal")], seed=4, speed="instant", settings=settings)
twice = table.players[1].param.cash.rx() * 2
pn.Column(pn.pane.HTML(pn.rx("Twice the bot's cash is {}.").format(twice)), table).servable()
