"""The last jobs: the summary and the page, and the check of every expectation."""

import logging
from collections.abc import Collection

from encoders.core.errors import CheckFailed
from encoders.core.words import counted
from encoders.pipeline.bundle import PUBLISHED
from encoders.pipeline.plan import PLAN, Planned, read_plan
from encoders.pipeline.task import RESULTS
from encoders.report.outcome import Outcome, read_outcome
from encoders.report.page import write_page
from encoders.report.summary import write_summary

log = logging.getLogger(__name__)

SUMMARY = RESULTS / "summary.csv"
PAGE = RESULTS / "index.html"


def write_report() -> None:
    """Every default puzzle, and each extended one that has been run as it now stands."""
    outcomes = [(entry, _outcome(entry)) for entry in read_plan()]
    shown = [o for entry, o in outcomes if o.record or o.failure or not entry.extended]
    write_page(PAGE, shown, PUBLISHED)
    write_summary(SUMMARY, shown)


def catch_up() -> None:
    """After any run, even of one puzzle or a failed one, the report shows what is there now."""
    written = SUMMARY.stat().st_mtime if SUMMARY.exists() and PAGE.exists() else 0
    sources = [PLAN, *RESULTS.glob("*.csv"), *RESULTS.glob("*/*.json")]
    if any(path.stat().st_mtime > written for path in sources):
        write_report()
    for outcome in map(_outcome, read_plan()):
        if outcome.record or outcome.failure:
            for fault in outcome.faults:
                log.error("%s: %s", outcome.name, fault)


def check(names: Collection[str]) -> None:
    outcomes = [_outcome(entry) for entry in read_plan() if entry.name in names]
    if faults := [f"{o.name}: {fault}" for o in outcomes for fault in o.faults]:
        raise CheckFailed("\n".join(faults))
    met = sum(len(outcome.comparisons) for outcome in outcomes)
    log.info("%s done, %s met", counted(len(outcomes), "puzzle"), counted(met, "expectation"))


def _outcome(entry: Planned) -> Outcome:
    return read_outcome(RESULTS / entry.name, entry.kind, entry.digest, entry.expect)
