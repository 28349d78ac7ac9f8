"""Projected enumeration with blocking clauses.

Blocking clauses slow a solver down, so none keeps many. The time per model then stays level.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain
from typing import Any

from encoders.core.budget import Budget
from encoders.sat.formula import Clause, Encoding, Model, excluding
from encoders.sat.solvers import DEFAULT_SOLVER, loaded_solver, satisfiable

MODELS_PER_SOLVER = 2000
_CLAUSES_LOADED_PER_MODEL = 20
# What a solver has learnt in finished cubes is of no use in the next, so it is replaced sooner.
_SOONER_IN_CUBES = 10


def enumerate_models(
    encoding: Encoding,
    solver_name: str = DEFAULT_SOLVER,
    budget: Budget | None = None,
    *,
    within: Sequence[Clause] = (),
) -> Iterator[Model]:
    """Every projected model that also satisfies the clauses `within`, once each."""
    quota = max(MODELS_PER_SOLVER, len(encoding.formula.clauses) // _CLAUSES_LOADED_PER_MODEL)
    listing = _Listing(encoding, solver_name, budget or Budget(), within, quota)
    return listing.cube_by_cube() if encoding.cube_by_cube else listing.by_halving([], [])


@dataclass(frozen=True)
class _Listing:
    encoding: Encoding
    solver_name: str
    budget: Budget
    within: Sequence[Clause]
    quota: int

    def by_halving(self, fixed: list[int], known: list[Model]) -> Iterator[Model]:
        """The models with these literals, less the known ones. A solver that has found its quota
        is replaced by two, for the two values of a variable, each with its half of the models."""
        pending = [(fixed, known)]
        while pending:
            fixed, known = pending.pop()
            units = ([literal] for literal in fixed)
            with self._solver(chain(units, map(self.encoding.blocking_clause, known))) as solver:
                found = yield from self._up_to_quota(solver, [])
            if len(found) == self.quota:
                known += found
                pivot = _halving_variable(known)
                pending.append(([*fixed, -pivot], [m for m in known if pivot not in m]))
                pending.append(([*fixed, pivot], [m for m in known if pivot in m]))

    def cube_by_cube(self) -> Iterator[Model]:
        """Finish each cube that the solver comes to; one clause then stands for all its models."""
        finished: list[Clause] = []
        while True:
            with self._solver(finished) as solver:
                held = 0
                while held * _SOONER_IN_CUBES < self.quota:
                    if not satisfiable(solver, self.budget):
                        return
                    model = self.encoding.project(solver.get_model())
                    finished.append(excluding(model, self.encoding.split_on))
                    # True literals go first, as they imply most of the others.
                    cube = sorted((-literal for literal in finished[-1]), reverse=True)
                    found = yield from self._up_to_quota(solver, cube)
                    if len(found) == self.quota:
                        yield from self.by_halving(cube, found)
                    held += len(found)
                    solver.add_clause(finished[-1])

    def _solver(self, extra: Iterable[Clause]) -> AbstractContextManager[Any]:
        formula = self.encoding.formula
        clauses = chain(extra, formula.clauses, self.within)
        return loaded_solver(self.solver_name, clauses, formula.variable_count)

    def _up_to_quota(self, solver: Any, cube: list[int]) -> Generator[Model, None, list[Model]]:
        found: list[Model] = []
        while len(found) < self.quota and satisfiable(solver, self.budget, cube):
            found.append(model := self.encoding.project(solver.get_model()))
            yield model
            solver.add_clause(self.encoding.blocking_clause(model))
        return found


def _halving_variable(models: Sequence[Model]) -> int:
    times_true = Counter(chain.from_iterable(models))
    return min(
        times_true, key=lambda variable: (abs(2 * times_true[variable] - len(models)), variable)
    )
