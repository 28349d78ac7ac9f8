"""The workflow's tables of counts."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from encoders.core.errors import CheckFailed
from encoders.core.result import Row
from encoders.core.tables import write_table
from encoders.cubesets.histogram import Histogram
from encoders.cubesets.kinds import RIMS, SIDES
from encoders.cubesets.model import Reading
from encoders.cubesets.shards import DISTINCT, add_up_files

COLUMNS = (
    *("size", "side", "rim", "method", "assemblies", "cube_sets", "cube_and_mat_sets"),
    *("low", "high", "standard_error", "samples", "seed"),
)
TABLES = [
    f"{prefix}{name}.csv"
    for prefix in ("", DISTINCT)
    for name in ("cube_sets", "cube_set_histograms", "cube_set_solutions")
]
Counts = Mapping[Reading, Histogram]


def read_totals(paths: Iterable[Path]) -> Counts:
    """A reading that was counted twice must have come out the same."""
    counts: dict[Reading, Histogram] = {}
    for path in paths:
        for reading, histogram in add_up_files([path]).histograms.items():
            if counts.setdefault(reading, histogram) != histogram:
                raise CheckFailed(f"{path}: another count of {reading} came out differently")
    return counts


def write_tables(folder: Path, totals: Iterable[Path], entries: Iterable[Path]) -> None:
    """All of `TABLES`, from the exact counts and the entries' folders that hold a whole count."""
    results = (json.loads((entry / "result.json").read_bytes()) for entry in entries)
    others = [result for result in results if result["complete"] and "cube_sets" in result]
    counts = read_totals(totals)
    for distinct in (False, True):
        write_counts(folder, counts, others, distinct)


def write_counts(folder: Path, counts: Counts, others: Iterable[Row], distinct: bool) -> None:
    """The three tables of the plain counts, or of the distinct ones. No table mixes them.

    The first has a row for each reading and method; of several estimates, the one with the most
    samples.
    """
    ours = {
        reading: counts[reading]
        for reading in sorted(counts, key=_place)
        if reading.distinct == distinct
    }
    others = [row for row in others if row.get("distinct", False) == distinct]
    exact = [{**r.columns(), "method": "exact", **h.figures()} for r, h in ours.items()]
    rows = {
        (_place(Reading(row["size"], row["side"], row["rim"])), row["method"]): row
        for row in sorted([*others, *exact], key=lambda row: row.get("samples", 0))
    }
    lines: Iterable[Row] = ({c: rows[key].get(c) for c in COLUMNS} for key in sorted(rows))
    write_table(folder / f"{DISTINCT * distinct}cube_sets.csv", lines, COLUMNS)
    for name, rows_of in (("histograms", Histogram.rows), ("solutions", Histogram.solution_rows)):
        lines = ({**r.columns(), **row} for r, h in ours.items() for row in rows_of(h))
        write_table(folder / f"{DISTINCT * distinct}cube_set_{name}.csv", lines, COLUMNS[:3])


def _place(reading: Reading) -> tuple[int, int, int]:
    return reading.size, SIDES.index(reading.side), RIMS.index(reading.rim)
