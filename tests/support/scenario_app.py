"""Serves the table that the page's address describes, so that a test can start anywhere."""

import json

import panel as pn

import monopoly_panel as mp

query = json.loads(pn.state.session_args["table"][0])
game = mp.Game.from_scenario(query["scenario"])
players = [mp.Bot() if player.seat in query["bots"] else player.name for player in game.players]
mp.play(players, game=game, speed=query["speed"]).servable()
