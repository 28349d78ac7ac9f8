"""What each target needs, and the steps of the files that belong to no one entry."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.metadata import version
from pathlib import Path
from shutil import copyfile
from typing import Any

from encoders.core.fingerprint import fingerprint
from encoders.cubesets.kinds import LARGEST_PIECE
from encoders.cubesets.shards import DISTINCT
from encoders.cubesets.tables import TABLES, write_tables
from encoders.pipeline.audit import checks_of, write_audit
from encoders.pipeline.config import TARGETS
from encoders.pipeline.counts import READINGS_OF_TARGET, SMALL_SIZES, ExactCount, finished_counts
from encoders.pipeline.entry import RESULTS
from encoders.pipeline.project import Project
from encoders.pipeline.records import Step
from encoders.report.record import SCRIPT
from encoders.view.page import write_script

SHARED_RECORDS = RESULTS / ".stages"
SHARED_FILES = {
    "viewer": [RESULTS / SCRIPT],
    "sets_table": [RESULTS / name for name in TABLES],
    "pieces_table": [RESULTS / "pieces.csv"],
    "audit_table": [RESULTS / "audit.csv"],
    "distinct_audit_table": [RESULTS / "audit/distinct.csv"],
}
"""By the name of their rule, which is that of their step in `Targets`."""

# Whether a target audits the plain counts, the distinct ones, or both.
_AUDITS = {"audit": ("", DISTINCT), "published": ("", DISTINCT), "published_distinct": (DISTINCT,)}


def _shared(name: str, key: str, work: Callable[[], object], *inputs: Any) -> Step:
    return Step(SHARED_RECORDS / f"{name}.json", key, work, SHARED_FILES[name], *inputs)


@dataclass(frozen=True)
class Targets:
    project: Project
    given: Collection[str]
    """Those of this run. A file stands for `all`."""

    def steps(self, target: str) -> list[Step]:
        groups = self._run_by(target)
        steps = self.project.results(self.project.group(*groups))
        if self.project.group(*groups, kind="sets") or groups & {*READINGS_OF_TARGET}:
            steps.append(self.sets_table)
        if "all" in groups and self.project.group("all", kind="pieces"):
            steps.append(self.pieces_table)
        return steps

    def _run_by(self, *targets: str) -> set[str]:
        """The targets and those that they run. Of the largest size one reading is published."""
        is_largest = self.project.long_count.size == LARGEST_PIECE
        implied = {
            "extended": ["all"],
            "audit": ["cube_sets"],
            "published": ["cube_sets", *["cube_sets_all"] * (not is_largest)],
            "published_distinct": ["cube_sets_distinct"],
        }
        known = [target if target in TARGETS else "all" for target in targets or ["all"]]
        return {each for target in known for each in (target, *implied.get(target, ()))}

    @cached_property
    def viewer(self) -> Step:
        """The 3D library, once for all the entries' pages."""
        return _shared("viewer", version("plotly"), partial(write_script, RESULTS / SCRIPT))

    @cached_property
    def sets_table(self) -> Step:
        """It waits for the counts of this run, and takes all others that are finished."""
        project, groups = self.project, self._run_by(*self.given)
        asked = project.group(*groups, kind="sets")
        counts = {project.long_count.of_target(target) for target in groups & {*READINGS_OF_TARGET}}
        counts |= {count for name in asked if (count := ExactCount.of(project.entries[name]))}
        for prefix in {prefix for target in groups for prefix in _AUDITS.get(target, ())}:
            counts.update(self.audited(prefix))
        if "all" in groups and project.group("all", kind="sets"):
            counts |= {ExactCount(size, "all") for size in SMALL_SIZES}
        needs = [*(count.total() for count in counts), *project.results(asked)]
        totals = sorted(count.total_file for count in counts.union(finished_counts()))
        names = {*asked, *filter(project.has_result, project.group("extended", kind="sets"))}
        records = [step.file for step in project.results(sorted(names))]
        work = partial(write_tables, RESULTS, totals, [record.parent for record in records])
        key = fingerprint(write_tables.__module__)
        return _shared("sets_table", key, work, needs, totals + records)

    @property
    def pieces_table(self) -> Step:
        """The pieces of the config's first list."""
        first = self.project.results(self.project.group("all", kind="pieces"))[0]
        work = partial(copyfile, first.file.with_name("solutions.csv"), RESULTS / "pieces.csv")
        return _shared("pieces_table", "copy", work, [first])

    @property
    def audit_table(self) -> Step:
        return self._table_of_checks("audit_table", *_AUDITS["audit"])

    @property
    def distinct_audit_table(self) -> Step:
        return self._table_of_checks("distinct_audit_table", *_AUDITS["published_distinct"])

    def _table_of_checks(self, name: str, *prefixes: str) -> Step:
        size = self.project.long_count.size
        checks = [step for each in prefixes for step in checks_of(size, each, self.audited(each))]
        work = partial(write_audit, SHARED_FILES[name][0], [check.file for check in checks])
        return _shared(name, fingerprint(write_audit.__module__), work, checks)

    def audited(self, prefix: str) -> list[ExactCount]:
        """Beside the default count, a long one is audited only if it is there or is being run."""
        long = self.project.long_count
        counts = [ExactCount(size, f"{prefix}all") for size in SMALL_SIZES if size <= long.size]
        counts += [] if prefix else [long.of_target("cube_sets")]
        target = "cube_sets_distinct" if prefix else "cube_sets_all"
        if target in self._run_by(*self.given) or long.of_target(target).has_total():
            counts.append(long.of_target(target))
        return list(dict.fromkeys(counts))

    def publish(self, prefix: str, audit: Path) -> None:
        """A count that takes a referee too long to repeat is published with its shards."""
        from encoders.cubesets.published import publish

        count = self.project.long_count.of_target("cube_sets")
        shards = count.total().inputs if count.size == LARGEST_PIECE and not prefix else ()
        totals = [each.total_file for each in self.audited(prefix)]
        publish(RESULTS / "published", totals, audit, shards)
