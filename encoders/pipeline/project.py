"""A config and its results folder: what is done, and what a run does before and after its jobs."""

import json
import logging
import shutil
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from pathlib import Path

from encoders import __version__
from encoders.core.errors import CheckFailed
from encoders.core.fingerprint import fingerprint
from encoders.core.storage import write_text
from encoders.core.words import counted
from encoders.engine.shares import is_nameless
from encoders.engine.stages import PARTS
from encoders.kinds import KINDS
from encoders.pipeline.bundle import PUBLISHED
from encoders.pipeline.counts import LongCount
from encoders.pipeline.entry import ENTRY, RECORDS, RESULTS, Entry
from encoders.pipeline.outcomes import outcome_of, question_digest
from encoders.pipeline.records import Judge, Step, digest_of, read_record
from encoders.pipeline.steps import STAGES, steps_of, whatever_was_expected, written_in
from encoders.report.outcome import Outcome
from encoders.report.page import FILES, Run, State, write_page
from encoders.report.record import Record

log = logging.getLogger(__name__)

SUMMARY = RESULTS / "summary.csv"
PAGE = RESULTS / "index.html"
REPORT = [SUMMARY, PAGE, *(RESULTS / name for name in FILES)]
REPORT_RECORD = RESULTS / "record.json"
SWEEP_TABLE = "sweep.csv"

_OWN_FOLDERS = ("audit", "cube_sets", "published")


@dataclass
class Project:
    entries: dict[str, Entry]
    long_count: LongCount = field(default_factory=LongCount)
    configs: Sequence[str] = ()
    """Where the entries came from, as the front page says it."""
    judge: Judge = field(default_factory=Judge)

    @cached_property
    def steps(self) -> dict[str, dict[str, Step]]:
        """By entry and stage."""
        return {name: steps_of(entry) for name, entry in self.entries.items()}

    @cached_property
    def sweeps(self) -> dict[str, list[str]]:
        """The names of each sweep's combinations."""
        sweeps: dict[str, list[str]] = {}
        for name in (name for name, entry in self.entries.items() if entry.swept):
            sweeps.setdefault(name.partition("/")[0], []).append(name)
        return sweeps

    @property
    def packages(self) -> list[str]:
        """The code that most of its jobs run."""
        builders = (KINDS[entry.kind].build for entry in self.entries.values())
        return sorted({STAGES, *(".".join(name.split(".")[:2]) for name in builders)})

    def group(self, *targets: str, kind: str | None = None) -> list[str]:
        return [
            name
            for name, entry in self.entries.items()
            if set(targets) & set(entry.groups) and kind in (None, entry.kind)
        ]

    def results(self, names: Iterable[str]) -> list[Step]:
        return [self.steps[name]["tabulate"] for name in names]

    def has_result(self, name: str) -> bool:
        return self.judge.is_done(whatever_was_expected(self.steps[name]["tabulate"]))

    def outcome(self, name: str) -> Outcome:
        entry = self.entries[name]
        stored = read_record(entry.record("tabulate")) if self.has_result(name) else {}
        return outcome_of(entry, Record(**stored["result"]) if stored else None)

    def report_step(self, state: State = "finished", planned: Collection[Path] = ()) -> Step:
        """The summary, the sweeps' tables and the front page show whatever is done."""
        plan = [(name, steps["tabulate"].key) for name, steps in self.steps.items()]
        code = fingerprint(__name__)
        key = json.dumps([__version__, code, state, self.configs, plan, self.group("all")])
        done = [step.file for step in self.results(filter(self.has_result, self.entries))]
        tables = set(RESULTS.glob("*.csv")).difference(REPORT)
        makes = [*REPORT, *(RESULTS / sweep / SWEEP_TABLE for sweep in self.sweeps)]
        work = partial(self._write_report, state, planned)
        return Step(REPORT_RECORD, digest_of(key), work, makes, uses=[*done, *tables])

    def stray_folders(self) -> list[Path]:
        known = {RESULTS / name for name in (*self.entries, *self.sweeps, *_OWN_FOLDERS)}
        paths = [*RESULTS.glob("[!.]*")]
        paths += (path for home in known for path in home.glob("*=*"))
        return sorted(path for path in paths if path.is_dir() and path not in known)

    def start(self, planned: Collection[Path], afresh: bool = False) -> None:
        """`planned` holds the records of the run's steps, whether or not they are done.

        With `afresh`, finished parts are not kept.
        """
        for folder in (RESULTS / sweep for sweep in self.sweeps):
            # It was a plain entry before.
            if (folder / ENTRY).exists() or (folder / "result.json").exists():
                _remove(*written_in(folder), folder / RECORDS, folder / ENTRY)
        for name, entry in self.entries.items():
            folder, steps = entry.folder, self.steps[name]
            _remove(folder / SWEEP_TABLE)
            is_asked = steps["tabulate"].file in planned
            is_touched = any(step.file in planned for step in steps.values())
            question = question_digest(asdict(entry))
            has_changed = _earlier_question(entry) not in (None, question)
            # Another run may be at work on an entry that has no result yet.
            if is_asked or (has_changed and (is_touched or (folder / "result.json").exists())):
                self._withdraw(entry, has_changed, afresh and is_asked)
            if is_touched:
                write_text(folder / ENTRY, json.dumps(asdict(entry)))
                entry.failure_note.unlink(missing_ok=True)
        self.report_step("running", planned).do()

    def _withdraw(self, entry: Entry, has_changed: bool, afresh: bool) -> None:
        """What is outdated must not outlive a job that fails, or one that is never run."""
        done = filter(self.judge.is_done, self.steps[entry.name].values())
        kept = {path for step in done for path in (step.file, *step.makes)}
        _remove(*written_in(entry.folder) - kept)
        for path in entry.folder.glob(f"{PARTS}/*"):
            if afresh or path not in entry.parts or (has_changed and is_nameless(path)):
                _remove(path)

    def note_failure(self, name: str, job_log: str) -> None:
        """Unless the job has left the cause itself."""
        note = self.entries[name].failure_note
        if not note.exists():
            write_text(note, f"a job crashed or was killed; see {job_log}")

    def finish(self, planned: Collection[Step], has_failed: bool = False) -> None:
        """Raises CheckFailed unless all that the run was asked for is done and as expected."""
        self.judge = Judge()
        files = {step.file for step in planned}
        asked = [name for name, steps in self.steps.items() if steps["tabulate"].file in files]
        outcomes = [self.outcome(name) for name in asked]
        faults = [
            f"{outcome.name}: {fault}"
            for outcome in outcomes
            if outcome.record or outcome.failure
            for fault in outcome.faults
        ]
        lost = [] if has_failed else [s.file for s in planned if not self.judge.is_done(s)]
        if lost:
            faults.append(f"the files that {min(lost)} names changed during the run; run again")
        self.report_step("stopped" if has_failed or lost else "finished", files).do()
        if faults:
            raise CheckFailed("\nerror: ".join(faults))
        if asked and not has_failed:
            met = sum(len(outcome.comparisons) for outcome in outcomes)
            log.info("%s done, %s met", counted(len(asked), "puzzle"), counted(met, "expectation"))

    def _write_report(self, state: State, planned: Collection[Path]) -> None:
        from encoders.report.summary import write_summary

        outcomes = {name: self.outcome(name) for name in self.entries}
        tried = {name for name, outcome in outcomes.items() if outcome.record or outcome.failure}
        for sweep, names in self.sweeps.items():
            table = RESULTS / sweep / SWEEP_TABLE
            if tried.intersection(names) or any(s.file in planned for s in self.results(names)):
                own = [outcomes[name] for name in names]
                write_summary(table, own, list(own[0].swept))
            else:
                table.unlink(missing_ok=True)
        shown = tried.union(self.group("all"))
        write_summary(SUMMARY, [outcome for name, outcome in outcomes.items() if name in shown])
        write_page(PAGE, list(outcomes.values()), PUBLISHED, Run(state, self.configs))


def _earlier_question(entry: Entry) -> str | None:
    """What the files in the entry's folder answer, if that is known."""
    if record := read_record(entry.record("tabulate")):
        return str(record["question"])
    with suppress(OSError, ValueError, LookupError, TypeError):
        return question_digest(json.loads((entry.folder / ENTRY).read_bytes()))
    return None


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
