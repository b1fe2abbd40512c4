"""The rules, one file for each subject. No clock, no I/O and no global state."""
