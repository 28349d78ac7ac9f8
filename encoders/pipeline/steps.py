"""The steps of an entry: what each needs, and the key that ties it to its settings and code."""

import json
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path

from encoders import __version__
from encoders.core.errors import CensusError, InputError, StorageError
from encoders.core.fingerprint import fingerprint
from encoders.core.storage import write_text
from encoders.engine.stages import DEAL, FORMULA, MORE_FORMULAS
from encoders.kinds import KINDS
from encoders.pipeline.counts import ExactCount
from encoders.pipeline.entry import CERTIFICATE, CLASSES, RECORDS, Entry
from encoders.pipeline.records import Step, digest_of, read_record
from encoders.report.record import PRODUCTS

STAGES = "encoders.pipeline.stages"
_FILES_OF_STAGE = {
    "encode": (FORMULA, MORE_FORMULAS, DEAL),
    "canonicalise": (CLASSES,),
    "find": (CLASSES,),
    "certify": (CERTIFICATE,),
    "tabulate": PRODUCTS,
}
# The parts of the package that a stage imports on the way, but whose code it does not run.
_DRAWING = ("draw", "pictures", "scene", "view", "solution_forms")


def steps_of(entry: Entry) -> dict[str, Step]:
    """By stage. Any entry has an `encode`, though only an enumeration by SAT needs it."""
    steps = {}
    family = KINDS[entry.kind].build.partition(":")[0]

    def add(stage: str, needs: list[Step], without: tuple[str, ...] = _DRAWING) -> list[Step]:
        module, *part = stage.split("-")
        code = fingerprint(family, f"{STAGES}.{module}", without=without)
        key = digest_of(__version__ + code + entry.digest)
        makes = [entry.folder / name for name in _FILES_OF_STAGE.get(stage, ())]
        makes += (entry.parts[int(number) - 1] for number in part)
        steps[stage] = Step(entry.record(stage), key, partial(_run, entry, stage), makes, needs)
        return [steps[stage]]

    total = [count.total()] if (count := ExactCount.of(entry)) else []
    unsearched = (*_DRAWING, "search")
    formula = add("encode", [], without=unsearched)
    parts = []
    for stage in (f"enumerate-{part.name}" for part in entry.parts):
        parts += add(stage, formula, unsearched) if entry.enumerated_by == "sat" else add(stage, [])
    last = add(entry.finder, parts or total)
    if entry.cross_check:
        last = last + add("cross_check", last + total)
    if entry.certify:
        last = last + add("certify", parts)
    (result,) = add("tabulate", last, without=())
    # The entry's page says whether it came out as expected.
    expected = digest_of(json.dumps([entry.expect, entry.swept]))
    return steps | {"tabulate": replace(result, key=f"{result.key}+{expected}")}


def written_in(folder: Path) -> set[Path]:
    """All that the stages may have left in an entry's folder, but for the parts."""
    names = chain(["record.json"], *_FILES_OF_STAGE.values())
    return {*map(folder.joinpath, names), *folder.glob(f"{RECORDS}/*")}


def whatever_was_expected(result: Step) -> Step:
    """The step of `tabulate` as it was run, if nothing but `expect` has changed since."""
    key = read_record(result.file).get("key", "")
    return replace(result, key=key) if key.split("+")[0] == result.key.split("+")[0] else result


def _run(entry: Entry, stage: str) -> object:
    module, *part = stage.split("-")
    # Several stages read the puzzle; one of them says how.
    logging.getLogger("encoders").setLevel(logging.INFO if stage == entry.finder else logging.ERROR)
    logging.getLogger("encoders.pipeline").setLevel(logging.INFO)
    try:
        if entry.unreadable:
            raise InputError(entry.unreadable)
        return import_module(f"{STAGES}.{module}").run(entry, *map(int, part))
    except CensusError as error:
        with suppress(StorageError):
            write_text(entry.failure_note, str(error))
            if stage in (*entry.stages, "tabulate"):
                write_text(entry.folder / "log.txt", f"error: {error}\n")
        raise type(error)(f"{entry.name}: {error}") from error
