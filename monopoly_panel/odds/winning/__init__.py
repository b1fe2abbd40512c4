"""Winning chances from the visible position, by a small network learnt from self-play."""
