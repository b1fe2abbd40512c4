"""The static site: the command that builds it, and what runs it in a browser."""
