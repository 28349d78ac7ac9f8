"""Finding the pieces in a grid of two symbols: a sheet, a stack, a net or a single piece.

Nothing says how large the pieces are, which symbol is filled or how far apart they lie. So every
regular arrangement is tried, and the solid cores tell which one is meant.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from encoders.happy.grid import BLANK, Grid, Row
from encoders.happy.pattern import USUAL_SIZE, Pattern, Square, from_rows

_COLUMN_GAPS = range(7)
_ROW_GAPS = range(3)
_FAULTS_TO_GIVE_UP = 4
_PIECES_TO_JUDGE_BY = 60


class Drawn(NamedTuple):
    """A piece, its first line, and its band and column among the pieces."""

    pattern: Pattern
    line: int
    place: Square


class Fault(NamedTuple):
    cause: str
    line: int


class Arrangement(NamedTuple):
    """Bands of rows, and in each band a piece or nothing every `size + gap` columns from `left`."""

    size: int
    filled: str
    empty: str
    bands: Sequence[Sequence[Row]]
    left: int
    gap: int
    is_plain: bool
    """Nothing had to be assumed: no blank line is a row, and no column is skipped."""


@dataclass
class Reading:
    arrangement: Arrangement
    pieces: list[Drawn] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def evidence(self) -> int:
        """The number of core cells that bear this reading out."""
        return len(self.pieces) * (self.arrangement.size - 2) ** 2


def best_readings(grid: Grid, sizes: Sequence[int], most: int) -> list[Reading]:
    """The likeliest reading, and any different ones that are as likely. It may have faults.

    Reading stops after `most` pieces.
    """
    readings = [_read(each, _PIECES_TO_JUDGE_BY) for each in _arrangements(grid, sizes)]
    if any(not reading.faults for reading in readings):
        # A typo in large pieces must not make them pass for small ones.
        readings = [r for r in readings if len(r.pieces) >= 3 * len(r.faults)]
    top = max(map(_rank, readings))
    best = [_read(reading.arrangement, most) for reading in readings if _rank(reading) == top]
    clean = {tuple(piece.pattern for piece in r.pieces): r for r in reversed(best) if not r.faults}
    return list(clean.values()) or best[:1]


def _rank(reading: Reading) -> tuple[int, bool, bool, bool]:
    size, is_plain = reading.arrangement.size, reading.arrangement.is_plain
    if len(reading.pieces) >= _PIECES_TO_JUDGE_BY:
        return _PIECES_TO_JUDGE_BY * size**2, not reading.faults, is_plain, False
    return reading.evidence, not reading.faults, is_plain, size == USUAL_SIZE


def _arrangements(grid: Grid, sizes: Sequence[int]) -> Iterator[Arrangement]:
    one, other = grid.symbols
    spaced = BLANK in grid.symbols
    meanings = [(other, one)] if spaced or grid.symbols == "01" else [(other, one), (one, other)]
    for rows, size, (filled, empty) in product(_widths(grid), sizes, meanings):
        drawn = [row.cells for row in rows if row.cells]
        indent = min(len(cells) - len(cells.lstrip()) for cells in drawn)
        # A margin of spaces may hold a side that is all empty.
        lefts = sorted({indent, max(indent - 1, 0)})
        gaps = _COLUMN_GAPS if max(map(len, drawn)) > indent + size else (0,)
        for index, bands in enumerate(_bandings(rows, size, empty)):
            for left, gap in product(lefts, gaps):
                yield Arrangement(size, filled, empty, bands, left, gap, index == left == gap == 0)


def _widths(grid: Grid) -> Iterator[list[Row]]:
    """The rows as they are and, if each cell may be two characters wide, at half the width."""
    yield grid.rows
    for start in (0, 1):
        halves = [(line, cells[start::2], cells[1 - start :: 2]) for line, cells in grid.rows]
        if all(not other.strip() for _, _, other in halves) or all(
            cells.rstrip() == other[start:].rstrip() for _, cells, other in halves
        ):
            yield [Row(line, cells.rstrip()) for line, cells, _ in halves]


def _bandings(rows: list[Row], size: int, empty: str) -> Iterator[list[list[Row]]]:
    """First without the blank lines. Then at regular steps, where an empty row may be a side."""
    drawn = [row for row in rows if row.cells]
    yield [drawn[top : top + size] for top in range(0, len(drawn), size)]
    rows = rows if empty == BLANK else drawn
    marked = [index for index, row in enumerate(rows) if row.cells.strip(empty)]
    if marked and len(marked) < len(rows):
        for first, gap in product({marked[0], max(marked[0] - 1, 0)}, _ROW_GAPS):
            if all((index - first) % (size + gap) < size for index in marked):
                yield [rows[top : top + size] for top in range(first, marked[-1] + 1, size + gap)]


def _read(arrangement: Arrangement, most: int) -> Reading:
    reading = Reading(arrangement)
    for index, band in enumerate(arrangement.bands):
        for found in _read_band(arrangement, index, band):
            if isinstance(found, Fault):
                reading.faults.append(found)
            else:
                reading.pieces.append(found)
            if len(reading.faults) == _FAULTS_TO_GIVE_UP or len(reading.pieces) == most:
                return reading
    if not reading.pieces and not reading.faults:
        reading.faults.append(Fault("every cell is empty", arrangement.bands[0][0].line))
    return reading


def _read_band(how: Arrangement, index: int, band: Sequence[Row]) -> Iterator[Drawn | Fault]:
    size, pitch = how.size, how.size + how.gap
    if len(band) < size:
        cause = f"the last piece has {len(band)} of its {size} rows; is a row missing or extra?"
        yield Fault(cause, band[0].line)
        return
    width = max(len(row.cells) for row in band)
    if how.empty != BLANK:
        lengths = [len(row.cells) for row in band]
        usual = max(lengths, key=lengths.count)
        for row in band:
            if len(row.cells) != usual or (usual + how.gap) % pitch:
                cause = f"a row of {len(row.cells)} cells does not fit pieces of size {size}"
                yield Fault(cause, row.line)
                break
    for column, left in enumerate(range(how.left, width, pitch)):
        block = [row.cells[left : left + pitch].ljust(pitch, how.empty) for row in band]
        if "".join(block).strip(how.empty):
            yield _fault(how, band, block, column) or Drawn(
                from_rows(block, how.filled), band[0].line, (index, column)
            )


def _fault(how: Arrangement, band: Sequence[Row], block: list[str], column: int) -> Fault | None:
    size = how.size
    cores = [cells[1 : size - 1] for cells in block[1:-1]]
    ones = "".join(cores).count(how.filled)
    is_hollow = how.filled + how.empty == "10" and 2 * ones < (size - 2) ** 2
    for row, cells in zip(band[1:], cores, strict=False):
        if (how.filled if is_hollow else how.empty) in cells:
            piece = f"piece {column + 1} from the left" if column else "a piece"
            cause = "a stray 1 in its hollow core" if is_hollow else "a hole in its core"
            return Fault(f"{piece} has {cause}, read at size {size}", row.line)
    for row, cells in zip(band, block, strict=True):
        if how.filled in cells[size:]:
            return Fault(f"a cell lies between two pieces of size {size}", row.line)
    return None
