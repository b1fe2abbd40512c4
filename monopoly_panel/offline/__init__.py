"""A game on one screen: its bots, its clocks and its autosave."""
