"""What every layer needs: errors, input files, time budgets, results and command declarations."""
