"""Count again by search what SAT has counted, and fail if anything differs."""

import logging
from dataclasses import replace

from encoders.core.errors import CheckFailed, InputError
from encoders.engine.controls import read_controls
from encoders.engine.puzzle import Found, Puzzle
from encoders.engine.solve import solve_or_rule_out
from encoders.pipeline.entry import Entry
from encoders.pipeline.records import Values
from encoders.pipeline.stages.loading import (
    difference,
    figures_of,
    puzzle_of,
    read_found,
    record_of,
)

log = logging.getLogger(__name__)


def run(entry: Entry) -> Values:
    if excuse := _compare(entry):
        log.info("%s: not cross-checked: %s", entry.name, excuse)
    else:
        log.info("%s: the search agrees with SAT", entry.name)
    return {"agreed": not excuse}


def _compare(entry: Entry) -> str | None:
    """Why the engines could not be compared, or None if they were and agree."""
    by_sat = record_of(entry, entry.finder)
    if by_sat["effort"]["engine"] != "sat" or by_sat["figures"] is None:
        return "it is no complete count by SAT"
    puzzle = puzzle_of(entry)
    controls = replace(read_controls(entry.controls), engine="search", solver=None)
    try:
        found = puzzle.find(solve_or_rule_out, controls)
    except InputError as error:
        return str(error)
    if found.stopped == "interrupt":
        raise KeyboardInterrupt
    if found.stopped:
        return "the search did not finish in time"
    fault = difference(by_sat["figures"], figures_of(puzzle.answer(found)))
    if fault := fault or _odd_one_out(puzzle, read_found(entry), found):
        raise CheckFailed(f"SAT and the search disagree: {fault}")
    return None


def _odd_one_out(puzzle: Puzzle, by_sat: Found, by_search: Found) -> str | None:
    """A search that lists no classes, such as a census's, is compared by its table."""
    if not any(count.classes for count in by_search.counts):
        ours, theirs = (list(puzzle.answer(found).rows()) for found in (by_sat, by_search))
        return None if ours == theirs else "their tables differ"
    listed, searched = (
        {pair for count in found.counts for pair in count.classes.items()}
        for found in (by_sat, by_search)
    )
    odd = listed ^ searched
    return f"only one has the class of {min(odd)[0]}, or they size it apart" if odd else None
