"""What holds for every family: level enumeration, prompt stops, a quick start and a quick run."""

import os
import signal
import statistics
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import PUZZLES, Measurement, cpu_seconds
from encoders.core.budget import Budget
from encoders.core.source import Source
from encoders.engine.parts import Recording
from encoders.sat.solvers import DEFAULT_SOLVER, SOLVERS
from encoders.snake.census import pose

COMMAND = [sys.executable, "-m", "encoders"]
FEW_SOLUTIONS = 20_000
SOON, LATE = 3, 20
"""Seconds from a command's start to its stop."""
PILE = [str(PUZZLES / f"{colour}.txt") for colour in ("blue", "red", "purple", "yellow")] * 2
ENDLESS_SAT = [["happy", *PILE, "--shape", "2x2x2", "--solver", solver] for solver in SOLVERS]
ENDLESS_SEARCH = [
    ["happy", *PILE, "--shape", "2x2x2", "--engine", "search"],
    ["snake", "E" + "CCCCS" * 24 + "CCCE", "--engine", "search"],
    ["rubik", "solve", "--optimal", "--state", str(PUZZLES / "rubik-scrambled.txt")],
    ["sets", "--size", "5", "--method", "exact"],
]


def measurements() -> Iterator[Measurement]:
    few, many = map(_microseconds_a_solution, (FEW_SOLUTIONS, 10 * FEW_SOLUTIONS))
    task = f"A path of 3x3x3 by SAT, streamed to disk, among {10 * FEW_SOLUTIONS:,}"
    yield Measurement(task, "µs", many, few, f"the same among {FEW_SOLUTIONS:,}")
    for name, commands in (("SAT solver", ENDLESS_SAT), ("compiled search", ENDLESS_SEARCH)):
        for how, interrupt in (("--timeout", False), ("Ctrl-C", True)):
            worst = max(_seconds_to_stop(command, interrupt, SOON)[1] for command in commands)
            task = f"From {how} at {SOON} s to exit, slowest {name}"
            yield Measurement(task, "s", worst, 2, "target")
    delays = _seconds_to_stop(ENDLESS_SEARCH[0], interrupt=True, after=LATE)
    for end, seconds in zip(("its counts", "the end of its list"), delays, strict=True):
        task = f"From Ctrl-C at {LATE} s of a 2x2x2 Happy Cube search to {end}"
        yield Measurement(task, "s", seconds, 2, "target")
    helping = statistics.median(_wall_seconds(["rubik", "solve", "--help"]) for _ in range(5))
    yield Measurement("`--help`", "s", helping, 0.3, "target")
    with TemporaryDirectory() as folder:
        cold = {"CUBECENSUS_CACHE": f"{folder}/cache"}
        seconds = _wall_seconds(["run", "--cores", "8", "--dir", f"{folder}/run"], cold)
    yield Measurement("The default workflow, with nothing compiled", "s", seconds, 180, "target")


def _microseconds_a_solution(count: int) -> float:
    encodings = pose(Source("box", "3x3x3")).encodings(break_symmetry=False)
    with TemporaryDirectory() as folder:
        recording = Recording(Path(folder), prove=False)
        paths = recording.solutions(list(encodings), DEFAULT_SOLVER, Budget())
        return cpu_seconds(lambda: deque(islice(paths, count), maxlen=0)) / count * 1e6


def _seconds_to_stop(arguments: list[str], interrupt: bool, after: int) -> tuple[float, float]:
    """Until the counts, and until the exit. A time-out is counted from Python's start."""
    limit = [] if interrupt else ["--timeout", str(after)]
    due = time.monotonic() + after
    command = [*COMMAND, *arguments, *limit, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        if interrupt:
            time.sleep(after)
            process.send_signal(signal.SIGINT)
        blocks = iter(partial(os.read, process.stdout.fileno(), 2**20), b"")
        printed, counted = next(blocks, b""), time.monotonic()
        deque(blocks, maxlen=0)
    if process.returncode != (130 if interrupt else 3) or b'"complete": false' not in printed:
        raise RuntimeError(f"{arguments} exited {process.returncode}, printing {printed[:200]!r}")
    return counted - due, time.monotonic() - due


def _wall_seconds(arguments: list[str], environment: Mapping[str, str] | None = None) -> float:
    started = time.monotonic()
    variables = {**os.environ, **(environment or {})}
    subprocess.run([*COMMAND, *arguments], env=variables, capture_output=True, check=True)
    return time.monotonic() - started
