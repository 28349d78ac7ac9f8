"""Hands a checked config to the jobs, through files that change only when their content does."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from encoders.core.fingerprint import fingerprint
from encoders.core.storage import write_text
from encoders.pipeline.config import Entry
from encoders.pipeline.task import RESULTS, task_file

PLAN = RESULTS / ".plan" / "plan.json"


class Planned(NamedTuple):
    """What the summary and the final check need to know of an entry."""

    name: str
    kind: str
    digest: str
    expect: Mapping[str, Any]
    extended: bool


def write_plan(entries: Mapping[str, Entry]) -> None:
    planned = []
    for name, entry in entries.items():
        _update(task_file(name), entry.task.text)
        planned.append(
            Planned(name, entry.task.kind, entry.task.digest, entry.expect, entry.extended)
        )
    _update(PLAN, json.dumps({"entries": planned, "code": fingerprint("encoders.pipeline.finish")}))


def read_plan() -> list[Planned]:
    return [Planned(*entry) for entry in json.loads(PLAN.read_text(encoding="utf-8"))["entries"]]


def _update(path: Path, text: str) -> None:
    if not path.is_file() or path.read_bytes() != text.encode():
        write_text(path, text)
