"""CNF formulas, their projected models, and proofs that no model is missing."""
