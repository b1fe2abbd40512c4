"""Pictures that need no Panel: the board, a simulation's plots, and a game as one HTML file."""
