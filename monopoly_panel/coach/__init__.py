"""Advice on a move, winning chances, and the review of a game."""
