"""Projected enumeration with blocking clauses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from encoders.core.budget import Budget
from encoders.sat.formula import Clause, Encoding, Model
from encoders.sat.solvers import DEFAULT_SOLVER, OnSlice, loaded_solver, satisfiable

MODELS_PER_SOLVER = 2000
_CLAUSES_LOADED_PER_MODEL = 20


def enumerate_models(
    encoding: Encoding,
    solver_name: str = DEFAULT_SOLVER,
    budget: Budget | None = None,
    *,
    within: Sequence[Clause] = (),
    on_slice: OnSlice | None = None,
) -> Iterator[Model]:
    """Every projected model that also satisfies the clauses `within`, once each.

    Blocking clauses slow a solver down, so one that holds many is replaced by two, for the two
    values of a variable, each with its half of the clauses. The time per model then stays level.
    """
    budget = budget or Budget()
    formula = encoding.formula
    quota = max(MODELS_PER_SOLVER, len(formula.clauses) // _CLAUSES_LOADED_PER_MODEL)
    pending: list[tuple[list[Clause], list[Model]]] = [([], [])]
    while pending:
        units, found = pending.pop()
        clauses = chain(units, formula.clauses, within, map(encoding.blocking_clause, found))
        with loaded_solver(solver_name, clauses, formula.variable_count) as solver:
            for _ in range(quota):
                if not satisfiable(solver, budget, on_slice=on_slice):
                    break
                model = encoding.project(solver.get_model())
                yield model
                found.append(model)
                solver.add_clause(encoding.blocking_clause(model))
            else:
                pivot = _halving_variable(found)
                pending.append(([*units, [-pivot]], [m for m in found if pivot not in m]))
                pending.append(([*units, [pivot]], [m for m in found if pivot in m]))


def _halving_variable(models: Sequence[Model]) -> int:
    times_true = Counter(chain.from_iterable(models))
    return min(
        times_true, key=lambda variable: (abs(2 * times_true[variable] - len(models)), variable)
    )
