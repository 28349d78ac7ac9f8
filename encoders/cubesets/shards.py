"""Parts of the exact count, as files that are checked before they are added up."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from encoders.core.errors import InputError
from encoders.core.source import Source, from_file
from encoders.core.storage import write_text
from encoders.cubesets.histogram import Bin, Histogram
from encoders.cubesets.kinds import RIMS, SIDES
from encoders.cubesets.model import Reading

FORMAT = 1
MAX_SHARDS = 1000
LARGEST_EXACT = 5

_SIGNED = ("format", "kernel", "size", "index", "count", "orbits", "histograms")


@cache
def kernel_version() -> str:
    """A hash of the kernel's own source, so that no other edit discards a shard."""
    files = sorted((Path(__file__).parent / "kernel").glob("*.py"))
    return _digest([(file.name, file.read_text(encoding="utf-8")) for file in files])


def chosen_readings(size: int, which: str) -> list[Reading]:
    """`which` is "default" or "all"."""
    every = [Reading(size, side, rim) for side in SIDES for rim in RIMS]
    return every if which == "all" else every[:1]


@dataclass(frozen=True)
class Shard:
    """Shard 1 of 1 is a whole count."""

    kernel: str
    index: int
    count: int
    orbits: int
    histograms: Mapping[Reading, Histogram]

    def as_json(self) -> dict[str, Any]:
        values = {
            "format": FORMAT,
            "kernel": self.kernel,
            "size": next(iter(self.histograms)).size,
            "index": self.index,
            "count": self.count,
            "orbits": self.orbits,
            "histograms": [
                {"side": reading.side, "rim": reading.rim, "rows": list(histogram.rows())}
                for reading, histogram in self.histograms.items()
            ],
        }
        return {**values, "checksum": _digest(values)}

    def write(self, path: Path) -> None:
        write_text(path, json.dumps(self.as_json()) + "\n")


def read_shard(source: Source) -> Shard:
    try:
        values = json.loads(source.text)
        if values.get("complete") is False:
            raise source.error("this shard was stopped before its end; count it again")
        if values["format"] != FORMAT:
            raise source.error(f"this shard has format {values['format']!r:.20}, not {FORMAT}")
        if values["checksum"] != _digest({key: values[key] for key in _SIGNED}):
            raise ValueError("checksum")
        histograms = {
            Reading(int(values["size"]), str(entry["side"]), str(entry["rim"])): Histogram.of(
                map(_read_bin, entry["rows"])
            )
            for entry in values["histograms"]
        }
        index, count, orbits = (int(values[key]) for key in ("index", "count", "orbits"))
        if not (histograms and 1 <= index <= count <= MAX_SHARDS):
            raise ValueError("range")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        raise source.error(
            "this is no shard, or a damaged one; delete it and count it again"
        ) from None
    return Shard(str(values["kernel"]), index, count, orbits, histograms)


def _read_bin(row: Mapping[str, int]) -> Bin:
    keys = ("unique_solutions", "assemblies_per_set", "assemblies", "assemblies_with_mat")
    bin = Bin(*(int(row[key]) for key in keys))
    if not (1 <= bin.unique <= bin.raw and 0 <= bin.mat <= bin.cube):
        raise ValueError("range")
    return bin


def add_up(sources: Sequence[Source], wanted: Iterable[Reading] = ()) -> Shard:
    """The sum of every shard of one count, each exactly once, by today's kernel."""
    shards = [read_shard(source) for source in sources]
    first, names = shards[0], dict[int, str]()
    for source, shard in zip(sources, shards, strict=True):
        if shard.kernel != kernel_version():
            raise source.error(
                f"this shard is from kernel {shard.kernel:.20}, not {kernel_version()}; "
                "count it again"
            )
        if _series(shard) != _series(first):
            raise source.error(
                f"this is {_series(shard)}, but {sources[0].name} is {_series(first)}"
            )
        if shard.index in names:
            raise source.error(f"shard {shard.index} is there twice: see {names[shard.index]}")
        names[shard.index] = source.name
    for reading in wanted:
        if reading not in first.histograms:
            raise sources[0].error(f"this is {_series(first)}; it does not hold {reading}")
    if missing := [index for index in range(1, first.count + 1) if index not in names]:
        listed = ", ".join(map(str, missing[:8])) + " ..." * (len(missing) > 8)
        raise InputError(f"of {first.count} shards, these are missing: {listed}")
    histograms = {
        reading: Histogram.of(bin for shard in shards for bin in shard.histograms[reading].bins)
        for reading in first.histograms
    }
    return Shard(first.kernel, 1, 1, sum(shard.orbits for shard in shards), histograms)


def add_up_files(paths: Iterable[Path], wanted: Iterable[Reading] = ()) -> Shard:
    return add_up([from_file(path) for path in paths], wanted)


def _series(shard: Shard) -> str:
    return f"one of {shard.count} shards of {'; '.join(map(str, shard.histograms))}"


def _digest(values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]
