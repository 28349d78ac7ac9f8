"""The cube-set counts for the page: those made here, and published ones where none was."""

import csv
from pathlib import Path
from typing import NamedTuple

HEADLINE = ("5", "straight", "framed", "exact")
_KEY = ("size", "side", "rim", "method")


class Reading(NamedTuple):
    values: dict[str, str]
    recomputed: bool
    published: str | None
    """The published count of the same reading, if there is one."""

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(self.values[column] for column in _KEY)

    @property
    def sets(self) -> str:
        return self.values["cube_and_mat_sets"]

    @property
    def disagrees(self) -> bool:
        return self.published is not None and self.published != self.sets

    @property
    def origin(self) -> str:
        if not self.recomputed:
            return "published"
        if self.published is None:
            return "computed here"
        return "recomputed here" + (f", but published as {self.published}" * self.disagrees)


def read_readings(results: Path, published: Path) -> list[Reading]:
    ours, theirs = (
        {tuple(row[column] for column in _KEY): row for row in read_rows(folder / "cube_sets.csv")}
        for folder in (results, published)
    )
    return [
        Reading(row, key in ours, theirs[key]["cube_and_mat_sets"] if key in theirs else None)
        for key, row in sorted(
            (theirs | ours).items(), key=lambda item: (-int(item[0][0]), item[0])
        )
    ]


def read_rows(path: Path) -> list[dict[str, str]]:
    if not path.is_file():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
