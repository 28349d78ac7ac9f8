"""The folds of one snake in one target, as a problem for the engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from encoders.core.budget import Budget
from encoders.core.errors import CheckFailed
from encoders.engine.problem import Engine, Problem
from encoders.sat.formula import Encoding
from encoders.snake.encode import encode_folds
from encoders.snake.model import Fold, Snake, Target, obstacle
from encoders.symmetry.orbits import Orbit

if TYPE_CHECKING:
    import networkx as nx

# Up to here SAT has finished before numba has been imported.
_SAT_IS_FASTER_UP_TO = 36


@dataclass
class Folding(Problem):
    snake: Snake
    target: Target
    solver = "glucose4"

    def __post_init__(self) -> None:
        small = len(self.snake) <= _SAT_IS_FASTER_UP_TO
        self.faster_engine: Engine = "sat" if small else "search"

    def encodings(self, break_symmetry: bool) -> Iterator[Encoding]:
        yield encode_folds(self.snake, self.target, break_symmetry)

    def search(self, budget: Budget) -> Iterator[Fold]:
        if obstacle(self.snake, self.target):
            return
        from encoders.snake.search import search

        for folds in search(self.snake, self.target, budget):
            yield from map(tuple, folds.tolist())

    def replay(self, solution: Fold) -> None:
        if (found := self.target.snake_of(solution)) != self.snake:
            raise CheckFailed(f"the fold {solution} is of {found.word}, not {self.snake.word}")

    def images(self, solution: Fold) -> Iterator[Fold]:
        return self.target.images(solution)

    def orbit(self, solution: Fold) -> Orbit:
        return self.target.orbit(solution)

    def graph(self, solution: Fold) -> "nx.Graph[Any]":
        from encoders.snake.graph import fold_graph

        return fold_graph(solution, self.target)
