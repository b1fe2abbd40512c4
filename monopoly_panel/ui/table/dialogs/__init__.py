"""Each dialog is a function from the table to a Sheet."""
