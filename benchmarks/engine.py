"""What holds for every family: level enumeration, prompt stops, a quick start and a quick run."""

import os
import signal
import statistics
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Mapping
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
STOP_AFTER_SECONDS = 3.0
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
            worst = max(_seconds_to_stop(command, interrupt) for command in commands)
            yield Measurement(f"From {how} to exit, slowest {name}", "s", worst, 2, "target")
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
        paths = recording.solutions(list(encodings), DEFAULT_SOLVER, Budget(), lambda: None)
        return cpu_seconds(lambda: deque(islice(paths, count), maxlen=0)) / count * 1e6


def _seconds_to_stop(arguments: list[str], interrupt: bool) -> float:
    """For a time-out this includes Python's start, which the budget does not count."""
    limit = [] if interrupt else ["--timeout", str(STOP_AFTER_SECONDS)]
    due = time.monotonic() + STOP_AFTER_SECONDS
    command = [*COMMAND, *arguments, *limit, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        if interrupt:
            time.sleep(STOP_AFTER_SECONDS)
            process.send_signal(signal.SIGINT)
        printed = process.communicate()[0]
    if process.returncode != (130 if interrupt else 3) or b'"complete": false' not in printed:
        raise RuntimeError(f"{arguments} exited {process.returncode}, printing {printed[:200]!r}")
    return time.monotonic() - due


def _wall_seconds(arguments: list[str], environment: Mapping[str, str] | None = None) -> float:
    started = time.monotonic()
    variables = {**os.environ, **(environment or {})}
    subprocess.run([*COMMAND, *arguments], env=variables, capture_output=True, check=True)
    return time.monotonic() - started
