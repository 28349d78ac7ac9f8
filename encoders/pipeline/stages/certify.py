"""A certificate, from the proved parts where there are any, and its verification."""

from dataclasses import replace

from encoders.engine.certificate import certify
from encoders.engine.controls import read_controls
from encoders.engine.stages import Deal
from encoders.engine.verify import verify
from encoders.kinds import KINDS
from encoders.pipeline.entry import CERTIFICATE, Entry
from encoders.pipeline.records import Values
from encoders.pipeline.stages.loading import arguments_of, figures_of


def run(entry: Entry) -> Values:
    folder, controls = entry.folder / CERTIFICATE, read_controls(entry.controls)
    if entry.parts:
        controls = replace(controls, no_breaking=Deal.read(entry.folder).breaking == "none")
    result = certify(KINDS[entry.kind], arguments_of(entry), controls, folder, entry.parts)
    if result.stopped == "interrupt":
        raise KeyboardInterrupt
    if result.complete:
        verify(folder, KINDS)
    return {"figures": figures_of(result)}
