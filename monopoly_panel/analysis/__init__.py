"""Simulation, landing odds, and the exercises of the lab's notebooks."""
