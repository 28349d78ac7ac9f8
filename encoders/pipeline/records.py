"""The one rule: a step is done when its record names its key, its inputs and its outputs by
content, they all still match, and the steps that it needs are done."""

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from encoders import __version__
from encoders.core.storage import checksum, write_text

Values = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """The work of one job."""

    file: Path
    """Its record."""
    key: str
    """A digest of its settings and of the code that it runs."""
    work: Callable[[], object]
    """If it returns `Values`, they go into the record."""
    makes: Sequence[Path] = ()
    needs: Sequence["Step"] = ()
    uses: Sequence[Path] = ()
    """Further inputs, which are taken if they are there but are not made for its sake."""
    is_whole: Callable[[], bool] | None = None
    """For a shard, which names what it is and holds a checksum, and so is its own record."""

    @property
    def inputs(self) -> list[Path]:
        return [*(need.file for need in self.needs), *self.uses]

    def do(self) -> None:
        started, inputs = time.monotonic(), checksums(self.inputs)
        values = self.work()
        if not self.is_whole:
            record: Values = {"version": __version__, "key": self.key, "inputs": inputs}
            record |= {"outputs": checksums(self.makes), "seconds": time.monotonic() - started}
            text = json.dumps(record | values if isinstance(values, dict) else record)
            write_text(self.file, json.dumps({**json.loads(text), "checksum": digest_of(text)}))


class Judge:
    """Says which steps are done. It reads each once, so take a new one when files have changed."""

    def __init__(self) -> None:
        self._verdicts: dict[tuple[Path, str, int], bool] = {}

    def is_done(self, step: Step) -> bool:
        name = step.file, step.key, len(step.needs)
        if name not in self._verdicts:
            self._verdicts[name] = _matches(step) and all(map(self.is_done, step.needs))
        return self._verdicts[name]


def _matches(step: Step) -> bool:
    if step.is_whole:
        return step.is_whole()
    record = read_record(step.file)
    return (
        record.get("key") == step.key
        and record["inputs"] == checksums(step.inputs)
        and record["outputs"] == checksums(map(Path, record["outputs"]))
    )


def checksums(paths: Iterable[Path]) -> dict[str, str]:
    """Of the files that are there; a folder stands for those in it that are not hidden."""
    inside = (sorted(path.rglob("[!.]*")) if path.is_dir() else [path] for path in paths)
    return {file.as_posix(): checksum(file) for files in inside for file in files if file.is_file()}


def read_record(path: Path) -> dict[str, Any]:
    """Empty if the file is missing, damaged, or of a release that had no such records."""
    try:
        record: dict[str, Any] = json.loads(path.read_bytes())
        return record if record.pop("checksum") == digest_of(json.dumps(record)) else {}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
