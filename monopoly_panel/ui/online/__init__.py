"""The way into a room, its lobby, its table and its chat."""
