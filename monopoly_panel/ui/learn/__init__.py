"""The course, a lesson, the rules and the odds."""
