"""The plain way to list a formula's solutions, and a wrapper that saves the formulas."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from encoders.core.budget import Budget
from encoders.core.storage import atomic_file
from encoders.engine.controls import Enumerator
from encoders.sat.dimacs import dimacs_lines
from encoders.sat.formula import Encoding
from encoders.sat.models import enumerate_models
from encoders.symmetry.orbits import Solution


@dataclass
class Solving:
    breaks_symmetry: bool = True

    def solutions(
        self, encoding: Encoding, solver: str, budget: Budget, on_slice: Callable[[], object]
    ) -> Iterator[Solution]:
        return map(encoding.decode, enumerate_models(encoding, solver, budget, on_slice=on_slice))


@dataclass
class SavingFormulas:
    """Writes the first formula to `path` and later ones beside it, as NAME-2, NAME-3 and so on."""

    inner: Enumerator
    path: Path
    written: list[Path] = field(default_factory=list)
    # Without symmetry breaking, a model counter that reads the file gets the raw count.
    breaks_symmetry: bool = False

    def solutions(
        self, encoding: Encoding, solver: str, budget: Budget, on_slice: Callable[[], object]
    ) -> Iterator[Solution]:
        number = len(self.written) + 1
        path = self.path.with_stem(f"{self.path.stem}-{number}") if self.written else self.path
        with atomic_file(path) as file:
            file.writelines(dimacs_lines(encoding))
        self.written.append(path)
        return self.inner.solutions(encoding, solver, budget, on_slice)
