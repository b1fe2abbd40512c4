"""Choosing an action. A bot keeps no memory, and reads only what every player can see."""
