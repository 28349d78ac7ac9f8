"""All that decides a puzzle's result, as a file that its jobs depend on.

The file changes when the entry, the text of its files or the code behind it does, and only then.
So reruns are right even where Snakemake's own records are gone.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from encoders.core.fingerprint import fingerprint
from encoders.kinds import KINDS

RESULTS = Path("results")


@dataclass(frozen=True)
class Task:
    name: str
    kind: str
    puzzle: Mapping[str, Any]
    """The family's arguments, as `encoders.core.kind.stored` gives them."""
    controls: Mapping[str, Any]
    certify: bool
    split: int
    unreadable: str | None
    """Why a file of the puzzle could not be read."""

    @cached_property
    def text(self) -> str:
        kind = KINDS[self.kind]
        code = fingerprint(kind.pose.partition(":")[0], "encoders.pipeline.jobs")
        return json.dumps({"task": asdict(self), "code": code, "encoder": kind.encoder_version})

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    @property
    def folder(self) -> Path:
        return RESULTS / self.name

    def part_folder(self, part: int) -> Path:
        return self.folder / "parts" / str(part)


def task_file(name: str) -> Path:
    return RESULTS / ".plan" / "tasks" / f"{name}.json"


def read_task(name: str) -> Task:
    return Task(**json.loads(task_file(name).read_text(encoding="utf-8"))["task"])
