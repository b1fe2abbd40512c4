"""Looking back at a game: who was winning, what the dice did, and where it went wrong."""
