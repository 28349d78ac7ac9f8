"""One line of the audit, and the table of them all."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final, Literal, NamedTuple

from encoders.core.errors import CheckFailed
from encoders.core.tables import read_rows, write_table
from encoders.core.words import counted

NOT_RUN: Final = "not run"
_REMEDY = "the extra `audit` installs what is missing, on the systems that have it"


class Check(NamedTuple):
    check: str
    subject: str
    kernel: object
    independent: object
    passed: bool | Literal["not run"]


def equal(check: str, subject: object, kernel: object, independent: object) -> Check:
    return Check(check, str(subject), kernel, independent, kernel == independent)


def write_checks(table: Path, checks: Iterable[Check]) -> None:
    write_table(table, (check._asdict() for check in checks), Check._fields)


class Outcome(NamedTuple):
    """Of an audit in which no check failed."""

    passed: int
    not_run: list[str]

    def __str__(self) -> str:
        if not self.not_run:
            return f"all {self.passed} checks of the audit passed"
        left = counted(len(self.not_run), "was", "were")
        opening = f"the audit is incomplete: {counted(self.passed, 'check')} passed, {left} not run"
        return "\n".join([opening, *self.not_run, _REMEDY])


def confirm(table: Path) -> Outcome:
    """Raises CheckFailed if a check failed, or if there is none."""
    rows = read_rows(table)
    line = "{check} ({subject}): the kernel has {kernel}, against {independent}"
    failed = [line.format(**row) for row in rows if row["passed"] not in ("True", NOT_RUN)]
    if failed or not rows:
        raise CheckFailed("\n".join([f"the audit failed; see {table}", *failed]))
    line = "{check} ({subject}): not run, as {independent}"
    not_run = [line.format(**row) for row in rows if row["passed"] == NOT_RUN]
    return Outcome(len(rows) - len(not_run), not_run)
