"""Snake cubes: every fold of one snake, and every snake of one box."""
