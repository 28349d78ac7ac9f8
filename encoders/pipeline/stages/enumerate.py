"""One part of the solutions: the models of formula.cnf, or a share of a split search."""

import json
import logging

from encoders.core.kind import understood
from encoders.engine.problem import Share
from encoders.engine.puzzle import build
from encoders.engine.shares import search_share
from encoders.engine.stages import list_models
from encoders.kinds import KINDS
from encoders.pipeline.entry import Entry
from encoders.pipeline.records import digest_of
from encoders.pipeline.stages.loading import arguments_of, controls_of

log = logging.getLogger(__name__)


def run(entry: Entry, part: int) -> None:
    is_by_sat = entry.enumerated_by == "sat"
    if not (list_models(entry.folder, part) if is_by_sat else _search(entry, part)):
        log.info("%s: part %d was finished already, and is kept", entry.name, part)


def _search(entry: Entry, part: int) -> bool:
    kind, arguments = KINDS[entry.kind], arguments_of(entry)
    puzzle = build(kind, arguments)
    controls = controls_of(entry, puzzle)
    settled = puzzle.settle(controls)
    problem = build(kind, {**arguments, **settled}).problem
    assert problem
    question = digest_of(json.dumps([kind.name, understood(arguments), settled, controls.count]))
    share = Share(part, entry.split)
    return search_share(problem, controls, share, entry.parts[part - 1], question)
