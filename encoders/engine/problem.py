"""What a family gives the engine, and what it gets back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from encoders.core.budget import Budget, Stop
from encoders.core.errors import InputError
from encoders.core.result import Effort
from encoders.sat.formula import Encoding
from encoders.sat.solvers import DEFAULT_SOLVER
from encoders.symmetry.orbits import Orbit, Solution, orbit_of

if TYPE_CHECKING:
    import networkx as nx

Engine = Literal["sat", "search"]


class Problem(ABC):
    """A finite set of solutions, with a group that acts on them."""

    faster_engine: Engine = "search"
    solver: str = DEFAULT_SOLVER
    """The SAT solver to use unless the user names one."""

    @abstractmethod
    def encodings(self, break_symmetry: bool) -> Iterable[Encoding]:
        """Formulas that hold every solution exactly once between them; usually just one.

        With `break_symmetry` they need hold only one member of each class, and may hold more.
        The same problem must always give the same formulas: certificates compare them.
        """

    def search(self, budget: Budget) -> Iterator[Solution]:
        """At least one member of each class, by compiled search; checks `budget` as it goes."""
        raise InputError("this puzzle has no search engine; use --engine sat")

    @abstractmethod
    def replay(self, solution: Solution) -> None:
        """Raise CheckFailed unless the solution keeps the puzzle's plain rules."""

    @abstractmethod
    def images(self, solution: Solution) -> Iterable[Solution]:
        """The solution under each of the problem's symmetries, the identity among them."""

    def orbit(self, solution: Solution) -> Orbit:
        return orbit_of(self.images(solution))

    def graph(self, solution: Solution) -> "nx.Graph[Any] | None":
        """A graph with a `label` on every node, isomorphic for solutions of one class only."""
        return None


@dataclass(frozen=True)
class Count:
    """The classes found: the size of each orbit by its representative, in sorted order."""

    classes: Mapping[Solution, int]
    stopped: Stop | None
    effort: Effort

    @property
    def raw(self) -> int:
        return sum(self.classes.values())

    @property
    def unique(self) -> int:
        return len(self.classes)
