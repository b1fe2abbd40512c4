"""Storage: the files in the data folder, and the database of rooms and classes."""
