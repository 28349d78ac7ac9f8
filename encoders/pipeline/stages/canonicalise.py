"""From the parts to the classes: replay, reduce by the symmetries, and confirm with networkx."""

from functools import partial

from encoders.engine.shares import merge_shares
from encoders.engine.stages import classify
from encoders.pipeline.entry import Entry
from encoders.pipeline.records import Values
from encoders.pipeline.stages import find


def run(entry: Entry) -> Values:
    if entry.enumerated_by == "search":
        return find.run(entry, partial(merge_shares, folders=entry.parts))
    return find.run(entry, partial(classify, folder=entry.folder))
