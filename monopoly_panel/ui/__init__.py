"""The views: they show the models, and pass clicks on. No rule of the game is written here."""
