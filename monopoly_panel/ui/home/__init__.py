"""The first screen, the offline lobby and the saved games."""
