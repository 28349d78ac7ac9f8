"""Valid Happy Cube pieces, and the sets of six that form both a cube and a flat mat."""
