"""Time at a table: a clock that tests can drive, and how long each thing takes to watch."""
