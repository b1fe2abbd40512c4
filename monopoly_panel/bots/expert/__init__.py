"""The expert bot: it lists a few plans, and takes the one with the best winning chance."""
