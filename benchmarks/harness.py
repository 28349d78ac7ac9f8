"""What every benchmark module uses. Each one defines `measurements() -> Iterator[Measurement]`."""

import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from encoders.sat.dimacs import dimacs_lines
from encoders.sat.formula import Encoding

PUZZLES = Path(__file__).parents[1] / "workflow" / "puzzles"


class Measurement(NamedTuple):
    """Ours and the baseline's figure in one unit, where less is better."""

    task: str
    unit: str
    ours: float
    baseline: float | None
    """None when the peer is not installed."""
    baseline_name: str


def warm_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median CPU time of `work`, after one run that compiles and fills caches."""
    work()
    return statistics.median(cpu_seconds(work) for _ in range(repeats))


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def clasp_seconds(encoding: Encoding) -> float | None:
    """The CPU time that `clasp -n 0` takes to list the formula's models, if it is installed."""
    if not shutil.which("clasp"):
        return None
    with TemporaryDirectory() as folder:
        path = Path(folder) / "formula.cnf"
        path.write_text("".join(dimacs_lines(encoding)))
        report = subprocess.run(["clasp", "-n", "0", "-q", path], capture_output=True, text=True)
    return float(re.findall(r"CPU Time\s*: ([\d.]+)s", report.stdout)[0])
