"""How a puzzle is to be solved, as opposed to what the puzzle is."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, Protocol

from encoders.core.budget import Budget
from encoders.core.errors import InputError
from encoders.core.kind import Form, Kind, Option, check
from encoders.core.result import Result
from encoders.engine.problem import Engine
from encoders.sat.formula import Encoding
from encoders.sat.solvers import SOLVERS, check_solver
from encoders.symmetry.orbits import Solution

_OPTIONS = (
    Option(
        "engine",
        Form.WORD,
        "SAT or compiled search; auto takes the faster.",
        default="auto",
        choices=("auto", "sat", "search"),
    ),
    Option("solver", Form.WORD, f"The SAT solver: {', '.join(SOLVERS)}.", metavar="NAME"),
    Option("first", Form.FLAG, "Stop at the first solution."),
    Option("limit", Form.INTEGER, "Stop after this many classes.", minimum=1),
    Option(
        "timeout", Form.NUMBER, "Stop after this long.", minimum=0, maximum=10**8, metavar="SECONDS"
    ),
    Option("cnf", Form.WORD, "Write the formula as DIMACS, with its projection.", metavar="FILE"),
    Option("certify", Form.WORD, "Write a certificate for `cubecensus verify`.", metavar="DIR"),
    Option("svg", Form.WORD, "Draw the result, or its first solutions.", metavar="FILE"),
)
CONTROL_OPTIONS = {option.name: option for option in _OPTIONS}
ALL_CONTROLS = tuple(CONTROL_OPTIONS)


class Enumerator(Protocol):
    """Lists the solutions of formulas: with a solver, or from stored parts or a certificate."""

    @property
    def breaks_symmetry(self) -> bool: ...

    def solutions(
        self, encodings: Iterable[Encoding], solver: str, budget: Budget
    ) -> Iterator[Solution]: ...


@dataclass(frozen=True, kw_only=True)
class Controls:
    engine: Engine | Literal["auto"] = "auto"
    solver: str | None = None
    first: bool = False
    limit: int | None = None
    budget: Budget = field(default_factory=Budget)
    enumerator: Enumerator | None = None
    """Stands in for plain enumeration. Clear it for side problems that are not the count."""
    in_workflow: bool = False
    """`auto` means SAT wherever SAT is an option, and networkx confirms the classes."""
    shards: tuple[Path, ...] = ()
    """Finished shards of a compiled count, to be merged in place of counting."""

    def engine_for(self, faster: Engine) -> Engine:
        if self.engine != "auto":
            return self.engine
        return "sat" if self.in_workflow else faster


class Puzzle(Protocol):
    """What a kind's `pose` returns. One that is a `Problem` too can be split into jobs."""

    def answer(self, controls: Controls) -> Result: ...


def pose(kind: Kind, arguments: Mapping[str, Any]) -> Puzzle:
    module, function = kind.pose.split(":")
    puzzle: Puzzle = getattr(import_module(module), function)(**arguments)
    return puzzle


def read_controls(values: Mapping[str, Any]) -> Controls:
    """Controls from the values of the shared options. The time budget starts now."""
    given = {name: check(option, values.get(name)) for name, option in CONTROL_OPTIONS.items()}
    for name in ("solver", "cnf", "certify"):
        if given[name]:
            if given["engine"] == "search":
                raise InputError(f"--{name} needs the SAT engine, not --engine search")
            given["engine"] = "sat"
    return Controls(
        engine=given["engine"],
        solver=check_solver(given["solver"]) if given["solver"] else None,
        first=given["first"],
        limit=given["limit"],
        budget=Budget(given["timeout"]),
    )
