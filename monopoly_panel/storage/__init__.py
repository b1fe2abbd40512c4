"""Where things are kept: the autosave folder and the rooms' database."""
