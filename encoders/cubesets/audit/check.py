"""One line of the audit, and the table of them all."""

import csv
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from encoders.core.errors import CheckFailed
from encoders.core.storage import write_text
from encoders.core.tables import write_table


class Check(NamedTuple):
    check: str
    subject: str
    kernel: object
    independent: object
    passed: bool


def equal(check: str, subject: object, kernel: object, independent: object) -> Check:
    return Check(check, str(subject), kernel, independent, kernel == independent)


def save(path: Path, checks: Iterable[Check]) -> None:
    write_text(path, json.dumps([check._asdict() for check in checks]) + "\n")


def tabulate(table: Path, parts: Iterable[Path]) -> None:
    rows = [row for part in parts for row in json.loads(part.read_text(encoding="utf-8"))]
    write_table(table, rows, Check._fields)


def confirm(table: Path) -> int:
    """The number of checks, if all have passed."""
    with table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    line = "{check} ({subject}): the kernel has {kernel}, against {independent}"
    failed = [line.format(**row) for row in rows if row["passed"] != "True"]
    if failed or not rows:
        raise CheckFailed("\n".join([f"the audit failed; see {table}", *failed]))
    return len(rows)
