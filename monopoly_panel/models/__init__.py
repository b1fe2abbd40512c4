"""The Param models that the views depend on. Each page has its own."""
