"""Happy Cubes: notched square pieces that interlock as a cube, a flat mat or any polycube."""
