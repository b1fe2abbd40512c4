"""The expert bot: it lists a few courses, and takes the one with the best winning chance."""
