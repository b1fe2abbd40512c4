"""Shows models and sends intentions. No rule of the game is written here."""
