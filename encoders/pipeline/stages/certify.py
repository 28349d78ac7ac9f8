"""A certificate, from the proved parts where there are any, and its verification."""

from dataclasses import replace

from encoders.engine.certificate import certify
from encoders.engine.controls import read_controls
from encoders.engine.stages import Deal
from encoders.engine.verify import verify
from encoders.kinds import KINDS
from encoders.pipeline.records import Values
from encoders.pipeline.stages.loading import arguments_of, figures_of
from encoders.pipeline.task import CERTIFICATE, Entry


def run(entry: Entry) -> Values:
    task = entry.task
    folder, controls = (
        task.folder / CERTIFICATE,
        replace(read_controls(task.controls), engine="sat"),
    )
    if task.parts:
        controls = replace(controls, no_breaking=Deal.read(task.folder).breaking == "none")
    result = certify(KINDS[task.kind], arguments_of(task), controls, folder, task.parts)
    if result.stopped == "interrupt":
        raise KeyboardInterrupt
    if result.complete:
        verify(folder, KINDS)
    return {"figures": figures_of(result)}
