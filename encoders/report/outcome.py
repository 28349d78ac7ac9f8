"""How each puzzle came out, against what the config expects of it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from encoders.report.record import FAILURE, RECORD, Record

_GROUPED_DIGITS = re.compile(r"[0-9]{1,3}([,_][0-9]{3})+")


class Comparison(NamedTuple):
    key: str
    expected: Any
    computed: Any

    @property
    def holds(self) -> bool:
        return bool(_plain(self.expected) == _plain(self.computed))


@dataclass(frozen=True)
class Outcome:
    name: str
    kind: str
    record: Record | None
    failure: str | None
    """Without a record, why the job failed; None too if it has not run."""
    comparisons: list[Comparison]

    @property
    def faults(self) -> list[str]:
        """Why this puzzle fails the run."""
        if self.record is None:
            return [self.failure or "has no result"]
        faults = [
            f"{each.key}: expected {short(each.expected)}, computed {short(each.computed)}"
            for each in self.comparisons
            if not each.holds
        ]
        if self.comparisons and not self.record.complete:
            faults.append(f"has an expect, but is incomplete (stopped: {self.record.stopped})")
        return faults

    @property
    def matches_expected(self) -> bool | None:
        return not self.faults if self.comparisons else None

    @property
    def status(self) -> str:
        if self.record is None:
            return "failed" if self.failure else "not run"
        if self.record.stopped not in (None, "first"):
            return "incomplete"
        verdict = {True: "as expected", False: "differs", None: "done"}[self.matches_expected]
        return f"{verdict}, certified" if self.record.certified else verdict


def read_outcome(folder: Path, kind: str, digest: str, expect: Mapping[str, Any]) -> Outcome:
    """The outcome in a puzzle's folder. Files left by another task than `digest` do not count."""
    record, failure = _current(folder / RECORD, digest), _current(folder / FAILURE, digest)
    computed = _load(folder / "result.json") if record and expect else {}
    if not record or computed is None:
        damage = f"{folder / 'result.json'} is missing or damaged" if record else None
        cause = failure["cause"] if failure else damage
        comparisons = [Comparison(key, value, None) for key, value in expect.items()]
        return Outcome(folder.name, kind, None, cause, comparisons)
    comparisons = [Comparison(key, value, computed.get(key)) for key, value in expect.items()]
    return Outcome(folder.name, kind, Record(**record), None, comparisons)


def _current(path: Path, digest: str) -> dict[str, Any] | None:
    values = _load(path)
    return values if values and values.get("digest") == digest else None


def _load(path: Path) -> dict[str, Any] | None:
    try:
        values = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    return values if isinstance(values, dict) else None


def _plain(value: Any) -> Any:
    """Config gives 3 or "3" as it was typed, so scalars are compared as text."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, str) and _GROUPED_DIGITS.fullmatch(value):
        return value.replace(",", "").replace("_", "")
    return value if isinstance(value, str) else json.dumps(value)


def short(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else text[:200] + "..."
