"""CSV files in which text stays text."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from encoders.core.result import Row
from encoders.core.storage import atomic_file

_ROWS_AT_A_TIME = 50_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_table(path: Path, rows: Iterable[Row], columns: Sequence[str] = ()) -> None:
    """The columns are those given, then any others of the rows. Rows stream to the file."""
    import pandas as pd

    pending = iter(rows)
    with atomic_file(path) as file:
        batch = list(islice(pending, _ROWS_AT_A_TIME))
        header = list(dict.fromkeys([*columns, *(key for row in batch for key in row)]))
        # A file without a header is an error to most CSV readers.
        pd.DataFrame(columns=header or ["solution"]).to_csv(file, index=False, lineterminator="\n")
        while batch:
            cells = [[_inert(row.get(column)) for column in header] for row in batch]
            # As objects, whole numbers stay exact beside empty cells.
            frame = pd.DataFrame(cells, dtype=object)
            frame.to_csv(file, index=False, header=False, lineterminator="\n")
            batch = list(islice(pending, _ROWS_AT_A_TIME))


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return "'" + cell
    return cell
