"""Rubik's cube: simulation, state equations, solving, and the census of distances."""
