"""The table: what a viewer can do there, its dialogs, and its screens."""
