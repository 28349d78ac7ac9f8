"""The `snakes` command: every snake that folds into a target, from its Hamiltonian paths."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from encoders.core.budget import Stop
from encoders.core.result import Effort, Result
from encoders.core.source import Source
from encoders.core.words import counted
from encoders.engine.controls import Controls
from encoders.engine.solve import solve
from encoders.sat.formula import Encoding
from encoders.snake.encode import encode_paths
from encoders.snake.folding import Folding
from encoders.snake.model import STRAIGHT, Fold, Snake, Target, any_snake
from encoders.snake.read import read_target
from encoders.symmetry.orbits import Orbit

if TYPE_CHECKING:
    import networkx as nx
    from drawsvg import Drawing

MAX_CENSUS_CELLS = 32
# Up to here SAT has finished before numba has been imported.
_SAT_IS_FASTER_UP_TO = 20

Tally = Mapping[tuple[str, int], int]
"""The number of folds, by their snake's word (the lesser of its two) and their orbit's size."""


def pose(box: Source) -> "Census":
    target = read_target(box, MAX_CENSUS_CELLS, "a census")
    return Census(any_snake(len(target)), target)


class Census(Folding):
    """A solution is a directed path. Its class, under symmetry and reversal, is a fold."""

    solver = "cadical195"

    def __post_init__(self) -> None:
        self.faster_engine = "sat" if len(self.target) <= _SAT_IS_FASTER_UP_TO else "search"

    def encodings(self, break_symmetry: bool) -> Iterator[Encoding]:
        yield encode_paths(self.target, break_symmetry)

    def replay(self, solution: Fold) -> None:
        self.target.snake_of(solution)

    def images(self, solution: Fold) -> Iterator[Fold]:
        return self.target.images(solution, solution[::-1])

    def orbit(self, solution: Fold) -> Orbit:
        return self.target.orbit(solution, solution[::-1])

    def graph(self, solution: Fold) -> "nx.Graph[Any]":
        from encoders.snake.graph import fold_graph

        return fold_graph(solution, self.target, directed=False)

    def answer(self, controls: Controls) -> Result:
        one_by_one = controls.first or controls.limit or controls.in_workflow
        if one_by_one or controls.engine_for(self.faster_engine) == "sat":
            count = solve(self, controls)
            tally = Counter(
                (self.target.snake_of(fold).lesser_word, size)
                for fold, size in count.classes.items()
            )
            return _Table(self.target, tally, count.stopped).result(count.effort)
        from encoders.snake.tally import tally_by_search

        tally = tally_by_search(self.target, controls.budget)
        return _Table(self.target, tally, controls.budget.stopped).result(Effort("search"))


@dataclass
class _Table:
    target: Target
    tally: Tally
    stopped: Stop | None

    def __post_init__(self) -> None:
        self.folds: Counter[str] = Counter()
        self.paths: Counter[str] = Counter()
        for (word, orbit_size), folds in sorted(self.tally.items()):
            self.folds[word] += folds
            self.paths[word] += folds * orbit_size

    def result(self, effort: Effort) -> Result:
        figures = self._figures(list(self.folds))
        by_straights = self._by_straights()
        return Result(
            figures=figures | {"by_straights": by_straights},
            headline=self._headline(figures),
            effort=effort,
            stopped=self.stopped,
            raw=figures["paths"],
            unique=figures["snakes"],
            solutions=self._rows,
            drawings=lambda: (
                _columns(rows) for rows in (by_straights, list(self._rows())) if rows
            ),
            rows=self._rows,
            tables={"by_straights": lambda: by_straights},
            pictures=lambda: self._charts(by_straights),
        )

    def _figures(self, words: list[str]) -> dict[str, Any]:
        folds = [self.folds[word] for word in words]
        return {
            "paths": sum(self.paths[word] for word in words),
            "snakes": len(words),
            "folds": sum(folds),
            # A partial census may yet find a second fold, so it has not even a lower bound.
            "single_fold_snakes": None if self.stopped else folds.count(1),
        }

    def _by_straights(self) -> list[dict[str, Any]]:
        words: dict[int, list[str]] = {}
        for word in self.folds:
            words.setdefault(word.count(STRAIGHT), []).append(word)
        return [{"straights": count} | self._figures(words[count]) for count in sorted(words)]

    def _headline(self, figures: Mapping[str, Any]) -> str:
        single = figures["single_fold_snakes"]
        return (
            f"{self.target.name}: {counted(figures['snakes'], 'snake')}, "
            + ("" if single is None else f"{single:,} of them with a single fold; ")
            + f"{counted(figures['folds'], 'fold')} up to symmetry and reversal; "
            + f"{counted(figures['paths'], 'directed path')}."
        )

    def _rows(self) -> Iterator[dict[str, Any]]:
        for word, paths in self.paths.items():
            raw = paths if Snake(word).is_palindrome else paths // 2
            yield {
                "snake": word,
                "straights": word.count(STRAIGHT),
                "raw": raw,
                # A path passes through every cell, so only the identity maps it to itself.
                "unique": raw // len(self.target.symmetries),
                "folds": self.folds[word],
                "orbit_size": paths,
            }

    def _charts(self, by_straights: list[dict[str, Any]]) -> Iterator["Drawing"]:
        from encoders.core.pictures import bar_chart

        if by_straights:
            title = f"Snakes of {self.target.name} by number of straights"
            bars = {str(row["straights"]): row["snakes"] for row in by_straights}
            yield bar_chart(title + (" (incomplete)" if self.stopped else ""), bars)


def _columns(rows: list[dict[str, Any]]) -> str:
    """The rows as aligned text under their keys, less any column that is empty."""
    columns = [
        [key.replace("_", " "), *(f"{row[key]:,}" if key != "snake" else row[key] for row in rows)]
        for key, value in rows[0].items()
        if value is not None
    ]
    widths = [max(map(len, column)) for column in columns]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in zip(*columns, strict=True))
