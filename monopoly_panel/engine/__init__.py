"""A game's state, board, actions and events. No clock, no I/O and no global state."""
