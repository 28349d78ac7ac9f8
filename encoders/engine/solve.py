"""Enumerate, replay, canonicalise: the one loop that every count goes through."""

import logging
from collections.abc import Iterator

from encoders.core.budget import Stop
from encoders.core.errors import CheckFailed
from encoders.core.progress import progress
from encoders.core.result import Effort
from encoders.engine.controls import Controls
from encoders.engine.enumerators import Solving
from encoders.engine.problem import Count, Problem
from encoders.sat.formula import Encoding
from encoders.symmetry.orbits import Solution

log = logging.getLogger(__name__)


def solve(problem: Problem, controls: Controls) -> Count:
    """The problem's classes: all of them, or those found before the controls stopped the work."""
    stream = _Stream(problem, controls)
    classes: dict[Solution, int] = {}
    found = 0
    finished = False
    stopped: Stop | None = None
    with controls.budget.watch(), progress("Solving", "classes") as bar:
        for solution in stream.solutions():
            problem.replay(solution)
            representative, size = problem.orbit(solution)
            found += 1
            bar.update(representative not in classes)
            classes[representative] = size
            if controls.first or len(classes) == controls.limit:
                stopped = "first" if controls.first else "limit"
                break
            controls.budget.check()
        else:
            finished = True
    if not finished:
        stopped = stopped or controls.budget.stopped
    count = Count(dict(sorted(classes.items())), stopped, stream.effort)
    if finished and stream.lists_every_solution and found != count.raw:
        raise CheckFailed(f"{found:,} solutions were listed, but their orbits hold {count.raw:,}")
    if controls.in_workflow and not controls.budget.stopped:
        _confirm(problem, list(count.classes))
    return count


class _Stream:
    """A problem's solutions from the chosen engine, and the effort that they took."""

    def __init__(self, problem: Problem, controls: Controls) -> None:
        self._problem = problem
        self._controls = controls
        self._enumerator = controls.enumerator or Solving()
        self.effort = Effort(controls.engine_for(problem.faster_engine))

    @property
    def lists_every_solution(self) -> bool:
        return self.effort.engine == "sat" and not self._enumerator.breaks_symmetry

    def solutions(self) -> Iterator[Solution]:
        budget = self._controls.budget
        budget.check()
        if self.effort.engine == "search":
            yield from self._problem.search(budget)
            return
        solver = self._controls.solver or self._problem.solver
        yield from self._enumerator.solutions(self._encodings(), solver, budget)

    def _encodings(self) -> Iterator[Encoding]:
        for encoding in self._problem.encodings(self._enumerator.breaks_symmetry):
            formula = encoding.formula
            if len(formula.clauses) >= (self.effort.clauses or 0):
                self.effort = Effort("sat", formula.variable_count, len(formula.clauses))
            yield encoding


def _confirm(problem: Problem, representatives: list[Solution]) -> None:
    if representatives and problem.graph(representatives[0]) is not None:
        from encoders.symmetry.graphs import confirm_classes

        checked = confirm_classes(representatives, problem.images, problem.graph)
        log.info("networkx confirmed %d of %d classes", checked, len(representatives))
