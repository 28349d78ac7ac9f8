"""The command `sets`, by each of its methods."""

import re
from dataclasses import dataclass
from typing import Any

from encoders.core.budget import Stop
from encoders.core.errors import InputError
from encoders.core.result import Effort, Result
from encoders.core.source import Source, from_file
from encoders.core.words import counted
from encoders.cubesets.by_sat import Assemblies, sat_histogram
from encoders.cubesets.draw import solutions_chart, solutions_table
from encoders.cubesets.estimate import Z_95, estimate
from encoders.cubesets.exact import count_shard
from encoders.cubesets.histogram import Histogram
from encoders.cubesets.kinds import LARGEST_PIECE
from encoders.cubesets.model import Reading
from encoders.cubesets.shards import LARGEST_EXACT, MAX_SHARDS, add_up
from encoders.engine.controls import Controls, Puzzle
from encoders.engine.solve import solve

_SHARD = re.compile(r"\s*([0-9]{1,9})\s*(?:/|of)\s*([0-9]{1,9})\s*")
_COMPILED = Effort("search")


def pose(
    size: int,
    side: str,
    rim: str,
    method: str,
    shard: str | None,
    samples: int,
    seed: int,
    shards: tuple[Source, ...],
) -> Puzzle:
    reading = Reading(size, side, rim)
    if method == "exact" and size > LARGEST_EXACT:
        raise InputError(
            f"--size {size} is too large for an exact count: each step in size brings 4,096 times "
            f"the skeletons, and size {LARGEST_EXACT} already has 69 billion. "
            f"--method estimate goes up to size {LARGEST_PIECE}"
        )
    if size > LARGEST_PIECE:
        raise InputError(f"--size must be at most {LARGEST_PIECE}, not {size}")
    if (shard is not None or shards) and method != "exact":
        raise InputError(f"only --method exact has shards, not --method {method}")
    if shard is not None and shards:
        raise InputError("--shard counts one shard, so it takes no files to add up")
    if shard is not None:
        return OneShard(reading, *read_shard_number(shard))
    if method == "sat":
        return BySat(size, side, rim)
    return Exact(reading, shards) if method == "exact" else Estimated(reading, samples, seed)


def read_shard_number(text: str) -> tuple[int, int]:
    match = _SHARD.fullmatch(text)
    if not match:
        raise InputError(f"--shard must be I/N, such as 3/100, not {text[:40]!r}")
    index, count = map(int, match.groups())
    if not 1 <= count <= MAX_SHARDS:
        raise InputError(f"--shard {index}/{count}: N must be from 1 to {MAX_SHARDS:,}")
    if not 1 <= index <= count:
        raise InputError(f"--shard {index}/{count}: I must be from 1 to {count}")
    return index, count


@dataclass
class BySat(Assemblies):
    rim: str

    def answer(self, controls: Controls) -> Result:
        endless = self.size > 4 or (self.size, self.side) == (4, "solid")
        if endless and controls.limit is None and controls.budget.seconds is None:
            raise InputError(
                f"size {self.size}, {self.side}, has billions of assemblies, too many for SAT to "
                "list; use --method exact or estimate, or stop it with --limit or --timeout"
            )
        count = solve(self, controls)
        histogram = sat_histogram(count.classes, self.size, self.rim, controls.budget)
        reading = Reading(self.size, self.side, self.rim)
        stopped = controls.budget.stopped or count.stopped
        return _counted(reading, "sat", histogram, count.effort, stopped)


@dataclass(frozen=True)
class Exact:
    reading: Reading
    shards: tuple[Source, ...]

    def answer(self, controls: Controls) -> Result:
        _refuse_sat_controls(controls)
        if stored := [*self.shards, *map(from_file, controls.shards)]:
            whole = add_up(stored, [self.reading])
        else:
            whole = count_shard([self.reading], 1, 1, controls.budget)
        histogram = whole.histograms[self.reading]
        return _counted(self.reading, "exact", histogram, _COMPILED, controls.budget.stopped)


@dataclass(frozen=True)
class OneShard:
    reading: Reading
    index: int
    count: int

    def answer(self, controls: Controls) -> Result:
        _refuse_sat_controls(controls)
        shard = count_shard([self.reading], self.index, self.count, controls.budget)
        histogram = shard.histograms[self.reading]
        figures = {**_named(self.reading, "exact"), "assemblies": histogram.assemblies}
        figures |= shard.as_json()
        if controls.budget.stopped:
            del figures["checksum"]
        heads = ("Unique solutions", "Assemblies a set", "Assemblies", "With a mat")
        lines = [heads, *([f"{number:,}" for number in bin] for bin in histogram.bins)]
        return Result(
            figures=figures,
            headline=f"Shard {self.index} of {self.count} ({self.reading}): "
            f"{counted(histogram.assemblies, 'assembly', 'assemblies')} in "
            f"{counted(shard.orbits, 'orbit')}. Sets are counted when all shards are added up.",
            effort=_COMPILED,
            stopped=controls.budget.stopped,
            raw=histogram.assemblies,
            drawings=lambda: ["\n".join("".join(f"{c:>20}" for c in line) for line in lines)],
            rows=histogram.rows,
        )


@dataclass(frozen=True)
class Estimated:
    reading: Reading
    samples: int
    seed: int

    def answer(self, controls: Controls) -> Result:
        _refuse_sat_controls(controls)
        found = estimate(self.reading, self.samples, self.seed, controls.budget)
        sets, error = found.cube_and_mat_sets
        figures = {
            **_named(self.reading, "estimate"),
            "assemblies": found.assemblies,
            "cube_sets": round(found.cube_sets.value),
            "cube_and_mat_sets": round(sets),
            "low": max(round(sets - Z_95 * error), 0),
            "high": round(sets + Z_95 * error),
            "standard_error": round(error, 1),
            "samples": found.samples,
            "seed": self.seed,
        }
        headline = (
            "About {cube_and_mat_sets:,} sets form both a cube and a mat ({reading}).\n"
            "95% interval: {low:,} to {high:,}, from {samples:,} samples.\n"
            "About {cube_sets:,} sets form a cube, in exactly {assemblies:,} assemblies."
        ).format(reading=self.reading, **figures)
        if controls.budget.stopped and found.samples < 2:
            figures |= dict.fromkeys(("low", "high", "standard_error"))
            headline = "Stopped before there was a sample to estimate from."
        return Result(
            figures=figures,
            headline=headline,
            effort=_COMPILED,
            stopped=controls.budget.stopped,
            bounded=False,
            raw=found.assemblies,
            unique=round(sets),
            rows=lambda: [figures],
        )


def _refuse_sat_controls(controls: Controls) -> None:
    if controls.engine == "sat" or controls.limit:
        raise InputError("--solver, --cnf, --certify and --limit need --method sat")


def _named(reading: Reading, method: str) -> dict[str, Any]:
    return {**reading._asdict(), "method": method}


def _counted(
    reading: Reading, method: str, histogram: Histogram, effort: Effort, stopped: Stop | None
) -> Result:
    figures = _named(reading, method) | histogram.figures()
    sets = histogram.sets
    # A stopped count has not seen all the solutions of its sets.
    has_classes = bool(histogram.bins) and not stopped
    if not stopped:
        histogram.check_whole()
        figures["by_unique_solutions"] = list(histogram.solution_rows())
    return Result(
        figures=figures,
        headline=f"{counted(sets.mat, 'set forms', 'sets form')} both a cube and a mat "
        f"({reading}).\n{counted(sets.cube, 'set forms', 'sets form')} a cube, "
        f"in {counted(histogram.assemblies, 'assembly', 'assemblies')}.",
        effort=effort,
        stopped=stopped,
        raw=histogram.assemblies,
        unique=sets.mat,
        drawings=lambda: [solutions_table(histogram)] if has_classes else [],
        rows=histogram.solution_rows if has_classes else tuple,
        tables={"histogram": histogram.rows} if has_classes else {},
        pictures=lambda: [solutions_chart(histogram)] if has_classes else [],
    )
