"""A driver runs one table: it says which game is shown, who may move, and where a move goes."""
