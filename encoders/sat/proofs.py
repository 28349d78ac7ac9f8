"""DRAT proofs that a formula has no model: made by CaDiCaL, checked by dratify."""

from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from encoders.core.budget import Budget
from encoders.core.errors import CheckFailed
from encoders.sat.formula import Clause
from encoders.sat.solvers import loaded_solver, satisfiable

_PROVER = "cadical195"


def refutation(clauses: Sequence[Clause], variable_count: int, budget: Budget) -> list[str]:
    """The lines of a proof, from a fresh solver: one that was given clauses between solves
    writes steps that checkers reject."""
    with loaded_solver(_PROVER, clauses, variable_count, with_proof=True) as solver:
        if satisfiable(solver, budget):
            raise CheckFailed("a second solver found a solution that the enumeration missed")
        steps = [step.strip() for step in solver.get_proof()]
    # A solver may leave out the empty clause when unit propagation gives it.
    if steps[-1:] != ["0"]:
        steps.append("0")
    return [f"{step}\n" for step in steps]


def proof_fault(dimacs: str, proof: str) -> str | None:
    """Why the proof does not refute the formula, or None if it does."""
    from dratify import check_proof, parse_dimacs

    with suppress(ImportError):
        # The `fast-verify` extra: importing it gives dratify its Rust checker.
        import_module("cdclkit")
    verdict = check_proof(parse_dimacs(dimacs), proof)
    return None if verdict.ok and verdict.reached_empty else str(verdict.reason)
