"""One part of the solutions: the models of formula.cnf, or a share of a split search."""

import json
import logging

from encoders.core.kind import understood
from encoders.engine.problem import Share
from encoders.engine.puzzle import build
from encoders.engine.shares import search_share
from encoders.engine.stages import list_models
from encoders.kinds import KINDS
from encoders.pipeline.records import digest_of
from encoders.pipeline.stages.loading import arguments_of, controls_of
from encoders.pipeline.task import Entry, Task

log = logging.getLogger(__name__)


def run(entry: Entry, part: int) -> None:
    task = entry.task
    is_new = list_models(task.folder, part) if task.enumerated_by == "sat" else _search(task, part)
    if not is_new:
        log.info("%s: part %d was finished already, and is kept", task.name, part)


def _search(task: Task, part: int) -> bool:
    kind, arguments = KINDS[task.kind], arguments_of(task)
    puzzle = build(kind, arguments)
    controls = controls_of(task, puzzle)
    settled = puzzle.settle(controls)
    problem = build(kind, {**arguments, **settled}).problem
    assert problem
    question = digest_of(json.dumps([kind.name, understood(arguments), settled, controls.count]))
    return search_share(problem, controls, Share(part, task.split), task.parts[part - 1], question)
