"""The course: lessons are data files, and their sums come from the engine."""
