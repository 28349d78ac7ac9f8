"""The `design` command: new pieces that fit the mat and have a chosen number of cube solutions.

A design starts as a finished cube, so it has a solution. Annealing then hands cells from one face
to another, and the search engine counts the solutions after each change.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from encoders.core.budget import Budget
from encoders.core.errors import CheckFailed
from encoders.core.progress import progress
from encoders.core.result import Effort, Result
from encoders.core.words import counted
from encoders.engine.controls import Controls
from encoders.engine.solve import solve
from encoders.happy.board import SHEET, Board, cube, mat
from encoders.happy.draw import tiled
from encoders.happy.kinds import DESIGN_SECONDS
from encoders.happy.model import interlock, pile_of
from encoders.happy.pattern import Pattern, flaws, teeth
from encoders.happy.puzzle import HappyPuzzle, Listing
from encoders.happy.search import search

if TYPE_CHECKING:
    from drawsvg import Drawing

Assembly = tuple[Pattern, ...]
Claims = list[tuple[int, int]]
"""The slots that could fill one cell, each with that cell's bit."""
Joint = list[Claims]
"""The cells of a seam, or a vertex."""

_TEMPERATURE = 0.2
_STEPS_PER_START = 1500


@dataclass(frozen=True)
class Brief:
    solutions: int
    seed: int
    size: int
    cell_mm: float

    def answer(self, controls: Controls) -> Result:
        budget = Budget(DESIGN_SECONDS) if controls.budget.seconds is None else controls.budget
        layout: Assembly | None = None
        with budget.watch():
            layout = self._find(budget)
        if layout is None:
            return self._failure(budget)
        return self._checked(layout, controls.in_workflow)

    def _find(self, budget: Budget) -> Assembly:
        """The patterns of a design as they lie in the mat. Only the budget ends a vain search."""
        chance = random.Random(str(self.seed))
        with progress("Designing", "sets") as bar:
            while True:
                for assembly, count in anneal(cube(self.size), self.solutions, chance, budget):
                    bar.update()
                    if count == self.solutions and (layout := self._mat_layout(assembly, budget)):
                        return layout

    def _mat_layout(self, assembly: Assembly, budget: Budget) -> Assembly:
        pile = pile_of(self.size, assembly, "design")
        solution = next(search(mat(self.size), pile, budget), ())
        return tuple(pile.poses[pose].pattern for pose in solution)

    def _checked(self, layout: Assembly, in_workflow: bool) -> Result:
        """The SAT engine, which had no part in the design, counts its solutions."""
        puzzle = HappyPuzzle(cube(self.size), pile_of(self.size, layout, "design"))
        count = solve(puzzle, Controls(engine="sat", in_workflow=in_workflow))
        if count.stopped:
            raise KeyboardInterrupt
        if count.unique != self.solutions or not interlock(mat(self.size), layout):
            raise CheckFailed(f"the engines disagree about the design {layout}")
        sheet = tiled(layout, SHEET, self.size)
        listing = Listing(puzzle.board, puzzle.pile, count)

        def pictures() -> Iterator["Drawing"]:
            from encoders.happy.picture import cut_lines

            yield cut_lines(layout, self.size, self.cell_mm)

        return Result(
            figures={"raw": count.raw, "unique": count.unique, "sheet": sheet + "\n"},
            headline=(
                f"# Design with {counted(count.unique, 'unique cube solution')} "
                f"({count.raw:,} raw), from seed {self.seed}, as it lies in its frame."
            ),
            effort=count.effort,
            raw=count.raw,
            unique=count.unique,
            solutions=listing.values,
            drawings=lambda: [sheet],
            rows=listing.rows,
            pictures=pictures,
        )

    def _failure(self, budget: Budget) -> Result:
        headline = f"No design with {counted(self.solutions, 'unique cube solution')} was found"
        if budget.stopped == "timeout":
            headline += f" in the time limit of {budget.seconds:g} s; try a longer --timeout"
        return Result(
            figures={"raw": None, "unique": None, "sheet": None},
            headline=headline + ".",
            effort=Effort("search"),
            stopped=budget.stopped,
            solutions=tuple,
        )


def anneal(
    board: Board, wanted: int, chance: random.Random, budget: Budget
) -> Iterator[tuple[Assembly, int]]:
    """A walk over sound assemblies, drawn to those with `wanted` solutions; each with its count."""
    joints = _joints(board)
    current = _recut((0,) * len(board.slots), joints, chance)
    while not _is_sound(current, board.size):
        current = _recut(current, [chance.choice(joints)], chance)
    distance = math.inf
    for _ in range(_STEPS_PER_START):
        changed = current
        while changed == current or not _is_sound(changed, board.size):
            changed = _recut(current, chance.sample(joints, chance.randint(1, 2)), chance)
        count = sum(1 for _ in search(board, pile_of(board.size, changed, ""), budget))
        yield changed, count
        new_distance = abs(math.log(count / wanted))
        if new_distance < distance + chance.expovariate(1 / _TEMPERATURE):
            current, distance = changed, new_distance


def _joints(board: Board) -> list[Joint]:
    claims = defaultdict(list)
    for slot, cells in enumerate(board.borders):
        for bit, cell in enumerate(cells):
            claims[cell].append((slot, 1 << bit))
    seams = [[claims[cell] for cell in board.cells_along(side)] for side, _ in board.seams]
    return seams + [[claims[cell]] for cell in board.vertices]


def _recut(assembly: Assembly, joints: Iterable[Joint], chance: random.Random) -> Assembly:
    """The assembly with each cell of these joints given to one of its slots at random."""
    patterns = list(assembly)
    for claims in chain.from_iterable(joints):
        for slot, bit in claims:
            patterns[slot] &= ~bit
        slot, bit = chance.choice(claims)
        patterns[slot] |= bit
    return tuple(patterns)


def _is_sound(assembly: Assembly, size: int) -> bool:
    """No flat side or loose corner, and every side has a tooth and a notch to hold it."""
    toothless = (0, (1 << size - 2) - 1)
    return not any(
        teeth(pattern, size, side) in toothless for pattern in assembly for side in range(4)
    ) and not any(flaws(pattern, size) for pattern in assembly)
