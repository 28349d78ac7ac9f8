"""summary.csv: a row for each puzzle."""

from collections.abc import Iterable
from pathlib import Path

from encoders.core.result import Row
from encoders.core.tables import write_table
from encoders.report.outcome import Outcome

COLUMNS = (
    *("name", "kind", "raw", "unique", "complete", "matches_expected"),
    *("engine", "variables", "clauses", "seconds", "certified", "problem"),
)


def write_summary(path: Path, outcomes: Iterable[Outcome]) -> None:
    write_table(path, map(_row, outcomes), COLUMNS)


def _row(outcome: Outcome) -> Row:
    return {
        **{column: getattr(outcome.record, column, None) for column in COLUMNS},
        "name": outcome.name,
        "kind": outcome.kind,
        "complete": bool(outcome.record and outcome.record.complete),
        "matches_expected": outcome.matches_expected,
        "problem": "; ".join(outcome.faults),
    }
