"""Serves the table that the page's address describes, so that a test can start anywhere."""

import json

import panel as pn

import monopoly_panel as mp

wish = json.loads(pn.state.session_args["table"][0])
game = mp.Game.from_scenario(wish["scenario"])
players = [mp.Bot() if it.seat in wish["bots"] else it.name for it in game.players]
mp.play(players, game=game, speed=wish["speed"]).servable()
