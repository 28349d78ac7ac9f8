"""Snake cubes: the census, the King snakes and the contest's limits."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.harness import PUZZLES, Measurement, cpu_seconds, warm_seconds
from encoders.engine.answer import answer
from encoders.kinds import KINDS

KING_39 = "ESCSSCSSCSSCCSSCCSSCCCCCCCCCCSCCSSCSCSCCSSCCSCCCCCCSCCCCCSSCCSSE"
KING_46 = "ESCCSCCCSSCCSCCSCCSCCCCCCCCCSCSCCCCCCSCSSCCCCSSCCSCCCCCCCCCCSSCE"
SECONDS = "CPU s"


def measurements() -> Iterator[Measurement]:
    census = partial(_count, "snakes", 11_487, box="3x3x3")
    king = partial(_count, "snake", 4)
    yield Measurement(
        "Snake census of 3x3x3, search",
        SECONDS,
        warm_seconds(partial(census, engine="search")),
        0.2,
        "target: a tenth of the fastest public program",
    )
    yield Measurement(
        "Snake census of 3x3x3, SAT",
        SECONDS,
        cpu_seconds(partial(census, engine="sat")),
        9,
        "prototype",
    )
    for end, word in (("", KING_46), (", typed backwards", KING_46[::-1])):
        seconds = warm_seconds(partial(king, snake=word, engine="search"))
        task = f"King snake of 46 segments{end}, search"
        yield Measurement(task, SECONDS, seconds, 0.3, "target: a plain pruned search in C")
    for segments, word, target in ((46, KING_46, 20), (39, KING_39, 1)):
        seconds = warm_seconds(partial(king, snake=word, engine="sat"), repeats=1)
        yield Measurement(
            f"King snake of {segments} segments, SAT", SECONDS, seconds, target, "target"
        )
    yield from _contest()


def _count(command: str, expected: int, **values: str) -> None:
    kind = KINDS[command]
    if (unique := answer(kind, kind.load(values), values).unique) != expected:
        raise AssertionError(f"{command} {values} counted {unique}, not {expected}")


def _contest() -> Iterator[Measurement]:
    """A whole process, from start to exit, with no compiled code in its cache."""
    # A child inherits its parent's peak memory, so a small process stands between.
    meter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    with TemporaryDirectory() as cache:
        started = time.perf_counter()
        peak = subprocess.check_output(
            [sys.executable, "-c", meter, sys.executable, "-m", "encoders", "snake", "--neerc"],
            input=(PUZZLES / "neerc.txt").read_bytes(),
            env=os.environ | {"CUBECENSUS_CACHE": cache},
        )
        seconds = time.perf_counter() - started
    mebibytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    yield Measurement("`snake --neerc`, cold, wall time", "s", seconds, 2, "the contest's limit")
    yield Measurement("`snake --neerc`, cold, memory", "MiB", mebibytes, 256, "the contest's limit")
