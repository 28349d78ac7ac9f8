"""The 48 symmetries of the cube, orbits, and the graph check of classes."""
