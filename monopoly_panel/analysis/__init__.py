"""Odds, advice and simulation."""
