"""What the stages read: the puzzle, its controls, and the files of the stages before."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from encoders.core.errors import StorageError
from encoders.core.kind import restored
from encoders.core.result import Result
from encoders.engine.controls import Controls, read_controls
from encoders.engine.parts import blaming
from encoders.engine.puzzle import Found, Puzzle, build
from encoders.kinds import KINDS
from encoders.pipeline.entry import CLASSES, Entry
from encoders.pipeline.records import read_record


def arguments_of(entry: Entry) -> dict[str, Any]:
    return KINDS[entry.kind].load(restored(entry.puzzle))


def puzzle_of(entry: Entry, **more: Any) -> Puzzle:
    """As `encode` settled it, if that has run."""
    encoded = record_of(entry, "encode") if entry.enumerated_by == "sat" else {}
    arguments = arguments_of(entry) | encoded.get("settled", {}) | more
    return build(KINDS[entry.kind], arguments, encoded.get("earlier_version"))


def controls_of(entry: Entry, puzzle: Puzzle) -> Controls:
    """`auto` means SAT wherever that suits, except for a count that is too large to list."""
    controls = read_controls(entry.controls)
    if entry.certify or entry.enumerated_by:
        return replace(controls, engine="search" if entry.enumerated_by == "search" else "sat")
    if controls.engine == "auto" and puzzle.suits_sat and not controls.count:
        return replace(controls, engine="sat")
    return controls


def record_of(entry: Entry, stage: str) -> dict[str, Any]:
    if record := read_record(entry.record(stage)):
        return record
    raise StorageError(f"{entry.record(stage)} was lost or damaged during the run; run again")


def read_found(entry: Entry) -> Found:
    with blaming(entry.folder / CLASSES, StorageError):
        return Found.from_json(json.loads((entry.folder / CLASSES).read_bytes()))


def figures_of(result: Result) -> dict[str, Any] | None:
    """What two complete answers to one puzzle have in common, as a record holds it."""
    return dict(json.loads(json.dumps(dict(result.figures)))) if result.complete else None


def difference(ours: Mapping[str, Any] | None, theirs: Mapping[str, Any] | None) -> str | None:
    """The first figure on which two answers differ, if both are complete."""
    if ours is not None and theirs is not None:
        for key in {**ours, **theirs}:
            if ours.get(key) != theirs.get(key):
                return f"{key} is {ours.get(key)!s:.80} and {theirs.get(key)!s:.80}"
    return None
