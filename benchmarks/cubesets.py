"""The exact count at size 5, timed on shards, which are fair samples of the whole."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.harness import Measurement, cpu_seconds
from encoders.core.budget import Budget
from encoders.cubesets.exact import count_shard
from encoders.cubesets.kernel.count import count_batches
from encoders.cubesets.kernel.orbits import FIXED_EDGES, batches
from encoders.cubesets.kernel.words import alphabet
from encoders.cubesets.kernel.workspace import workspace
from encoders.cubesets.model import Reading
from encoders.cubesets.shards import MAX_SHARDS, chosen_readings

DEFAULT, EVERY = chosen_readings(5, "default"), chosen_readings(5, "all")
PROTOTYPE_MICROSECONDS = 21
_PROTOTYPE = "C++ prototype, one reading"


def microseconds_an_orbit(readings: Sequence[Reading]) -> float:
    """The median of three shards of 100, with the listing of their orbits."""
    count_shard(readings, 1, MAX_SHARDS, Budget())
    figures = []
    for index in (1, 2, 3):
        started = time.process_time()
        orbits = count_shard(readings, index, 100, Budget()).orbits
        figures.append((time.process_time() - started) / orbits * 1e6)
    return statistics.median(figures)


def on_a_generic_processor() -> float:
    """The same figure from code that uses no optional instructions."""
    printed = subprocess.run(
        [sys.executable, "-m", "benchmarks.cubesets"],
        env={**os.environ, "NUMBA_CPU_NAME": "generic"},
        capture_output=True,
        check=True,
    )
    return float(printed.stdout)


def heaviest_shard() -> int:
    """The one with the slowest batch, which has edges of one word and its complement alone."""
    words = alphabet(5)
    every, work = batches(words), workspace(words, ["straight"], with_filled=False)
    degenerate = np.isin(every[:, :FIXED_EDGES], (0, words.ones)).all(axis=1)
    seconds = {
        int(row): cpu_seconds(partial(count_batches, work, every[row : row + 1]))
        for row in np.flatnonzero(degenerate)
    }
    return max(seconds, key=seconds.__getitem__) % MAX_SHARDS + 1


def command_seconds(index: int) -> float:
    command = [sys.executable, "-m", "encoders", "sets", "--shard", f"{index}/{MAX_SHARDS}"]
    started = time.monotonic()
    subprocess.run(command, capture_output=True, check=True)
    return time.monotonic() - started


def slowest_over_median() -> float:
    usual = statistics.median(map(command_seconds, range(1, MAX_SHARDS, 100)))
    return statistics.median(map(command_seconds, [heaviest_shard()] * 3)) / usual


def shard_megabytes() -> float:
    """The process reports its own peak, since a child's `ru_maxrss` starts from its parent's."""
    program = (
        "from benchmarks.cubesets import *; count_shard(EVERY, 1, 200, Budget());"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    return int(printed.stdout) / 1024


def measurements() -> Iterator[Measurement]:
    default = microseconds_an_orbit(DEFAULT)
    task = "Size 5, default reading, an orbit"
    yield Measurement(task, "µs", default, PROTOTYPE_MICROSECONDS, _PROTOTYPE)
    yield Measurement(task, "µs", default, 12, "target")
    yield Measurement(task, "µs", default, 5, "goal")
    every = microseconds_an_orbit(EVERY)
    yield Measurement("All six readings, an orbit", "µs", every, PROTOTYPE_MICROSECONDS, _PROTOTYPE)
    generic = on_a_generic_processor()
    yield Measurement(f"{task}, generic processor", "µs", generic, default, "this processor")
    spread = slowest_over_median()
    yield Measurement("The slowest shard of 1,000, as a command", "× median", spread, 2, "limit")
    if sys.platform == "linux":
        yield Measurement("Peak memory of a shard", "MB", shard_megabytes(), 500, "limit")


if __name__ == "__main__":
    print(microseconds_an_orbit(DEFAULT))
