"""index.html: all results in one file that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from encoders.core.storage import write_text
from encoders.report.outcome import Outcome

_LONGEST_DRAWING = 60


def write_page(path: Path, outcomes: Sequence[Outcome]) -> None:
    write_text(path, "")
