"""Independent checks of the exact count. Each gives rows of results/audit.csv."""
