"""Tournaments between bots, and the reinforcement learning environment."""
