"""Happy Cube. A task is timed from pieces and a board to replayed classes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.harness import PUZZLES, Measurement, clasp_seconds, cpu_seconds, warm_seconds
from encoders.core.source import from_file, from_text
from encoders.engine.controls import Controls
from encoders.engine.problem import Engine
from encoders.happy.design import Brief
from encoders.happy.encode import encode
from encoders.happy.puzzle import HappyPuzzle, pose

CUBES = ("blue", "red", "purple", "yellow")
ENGINES: dict[Engine, str] = {"search": "search", "sat": "SAT"}


def measurements() -> Iterator[Measurement]:
    yield from _one_cube()
    yield from _large_boards()
    yield from _beside_clasp("Yellow's mat layouts", _posed(("yellow",), "mat"))
    yield from _beside_clasp("All four on a cube", _posed(CUBES, "cube"))
    yield from _beside_clasp("Blue + yellow on 1x1x2", _posed(("blue", "yellow"), "1x1x2"))
    yield _designs()


def _one_cube() -> Iterator[Measurement]:
    puzzles = [_posed((name,), "cube") for name in CUBES]
    for (engine, by), target in zip(ENGINES.items(), (1, 50), strict=True):
        slowest = max(warm_seconds(partial(_solved, each, engine), 51) for each in puzzles)
        task = f"All solutions of the slowest of the four cubes, by {by}"
        yield Measurement(task, "ms", 1000 * slowest, target, "target")


def _large_boards() -> Iterator[Measurement]:
    seconds = warm_seconds(partial(_solved, _posed(("blue", "yellow"), "1x1x2"), "search"))
    task = "The 2,266 classes of blue + yellow on 1x1x2, by search"
    yield Measurement(task, "s", seconds, 1, "target")
    for engine, by in ENGINES.items():
        seconds = warm_seconds(partial(_solved, _posed(CUBES * 2, "2x2x2"), engine, first=True))
        task = f"A first 2x2x2 from the four cubes taken twice, by {by}"
        yield Measurement(task, "ms", 1000 * seconds, 2000, "target")


def _beside_clasp(name: str, puzzle: HappyPuzzle) -> Iterator[Measurement]:
    """clasp gets the formula with symmetry broken, as our SAT engine does, and decodes nothing."""
    classes = _solved(puzzle, "search")
    clasp = clasp_seconds(encode(puzzle.board, puzzle.pile, break_symmetry=True))
    for engine, by in ENGINES.items():
        seconds = cpu_seconds(partial(_solved, puzzle, engine))
        task = f"{name}, by {by} ({classes / seconds:,.0f} classes a second)"
        peer = "clasp -n 0" + (f" ({classes / clasp:,.0f} classes a second)" if clasp else "")
        yield Measurement(task, "s", seconds, clasp, peer)


def _designs() -> Measurement:
    briefs = [Brief(solutions=wanted, seed=0, size=5, cell_mm=8) for wanted in range(1, 21)]
    slowest = max(cpu_seconds(partial(brief.answer, Controls())) for brief in briefs)
    task = "The slowest design for 1 to 20 solutions"
    return Measurement(task, "s", slowest, 3, "target")


def _posed(names: tuple[str, ...], shape: str) -> HappyPuzzle:
    return pose([from_file(PUZZLES / f"{name}.txt") for name in names], from_text("shape", shape))


def _solved(puzzle: HappyPuzzle, engine: Engine, first: bool = False) -> int:
    """The number of classes. The pile is copied, so that no table is left from an earlier run."""
    fresh = HappyPuzzle(puzzle.board, replace(puzzle.pile))
    return fresh.answer(Controls(engine=engine, first=first)).unique or 0
