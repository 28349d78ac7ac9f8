"""Reading pieces, in whichever form a file has them."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from encoders.core.errors import InputError
from encoders.core.source import Source
from encoders.happy.digits import is_numbered, numbered_pieces
from encoders.happy.grid import Grid, Row, read_grid
from encoders.happy.model import Piece, Pile
from encoders.happy.pattern import SIZES, flaws
from encoders.happy.sheet import Drawn, best_readings

log = logging.getLogger(__name__)

MAX_PIECES = 1000
_MAX_WARNINGS = 12
# So many core cells do not line up by chance.
_CONVINCING = 24


class Contents(NamedTuple):
    size: int
    pieces: list[Drawn]


def read_pile(sources: Sequence[Source], size: int | None, one_each: bool) -> Pile:
    """The files' pieces, pooled. Flat sides and loose corners are logged as warnings."""
    contents: dict[Source, Contents] = {}
    pieces: list[Piece] = []
    for file, source in enumerate(sources):
        if source not in contents:
            contents[source] = read_pieces(source, size)
        own, first = contents[source], contents[sources[0]]
        if own.size != first.size:
            cause = f"its pieces have size {own.size}, but those of {sources[0].name} {first.size}"
            raise source.error(cause, own.pieces[0].line)
        pieces += (Piece(drawn.pattern, file, n) for n, drawn in enumerate(own.pieces, 1))
        if len(pieces) > MAX_PIECES:
            raise source.error(f"the pile has more than the limit of {MAX_PIECES:,} pieces")
    _warn_of_flaws(contents)
    return Pile(first.size, tuple(source.name for source in sources), tuple(pieces), one_each)


def read_pieces(source: Source, size: int | None = None) -> Contents:
    """One file's pieces in reading order. Without `size`, the drawing tells it."""
    grid = read_grid(source)
    sizes = [size] if size else SIZES
    try:
        if is_numbered(grid):
            return Contents(*numbered_pieces(source, grid, sizes))
        return _unnumbered_pieces(source, grid, sizes)
    except InputError as error:
        raise next(iter(grid.doubts), error) from None


def _unnumbered_pieces(source: Source, grid: Grid, sizes: Sequence[int]) -> Contents:
    rows = [row for row in grid.rows if row.cells]
    if not rows:
        raise source.error("no drawing of pieces was found", 1)
    best, *rivals = best_readings(grid, sizes, MAX_PIECES + 1)
    size = best.arrangement.size
    if (
        grid.symbols == "01"
        and best.evidence < _CONVINCING
        and (rings := _rings(source, rows, sizes))
    ):
        if grid.doubts:
            raise grid.doubts[0]
        if best.faults:
            return rings
        cause = f"this may be a border of size {rings.size} on each line, or a sheet of size {size}"
        raise source.error(f"{cause}; choose with --size", rows[0].line)
    if best.faults:
        raise source.error(*best.faults[0])
    if grid.doubts and not best.arrangement.is_plain and _has_blank_side(best.arrangement.bands):
        raise grid.doubts[0]
    if rivals:
        cause = "the drawing can be cut into pieces in more than one way"
        raise source.error(f"{cause}; draw empty cells as '.', or give --size", rows[0].line)
    return Contents(size, best.pieces)


def _has_blank_side(bands: Sequence[Sequence[Row]]) -> bool:
    return any(not row.cells for band in bands for row in band)


def _rings(source: Source, rows: Sequence[Row], sizes: Sequence[int]) -> Contents | None:
    """A border on each line, clockwise from the top left: each cell once, or side by side whole."""
    lengths = [len(row.cells) for row in rows]
    length = max(set(lengths), key=lengths.count)
    size, rest = divmod(length, 4)
    by_sides = (
        size in sizes
        and len(rows) > 2
        and all(c[size - 1 :: size] == c[size::size] + c[0] for _, c in rows if len(c) == length)
    )
    size += not by_sides
    if rest or size not in sizes:
        return None
    pieces = []
    for index, (line, cells) in enumerate(rows):
        if len(cells) != length:
            raise source.error(f"a border of {len(cells)} cells; the others have {length}", line)
        if by_sides:
            cells = "".join(cells[first : first + size - 1] for first in range(0, length, size))
        pieces.append(Drawn(int(cells[::-1], 2), line, (index, 0)))
    return Contents(size, pieces)


def _warn_of_flaws(contents: dict[Source, Contents]) -> None:
    warnings = [
        f"{source.name}, line {drawn.line}: piece {number}: {' and '.join(found)}"
        for source, (size, pieces) in contents.items()
        for number, drawn in enumerate(pieces, 1)
        if (found := flaws(drawn.pattern, size))
    ]
    for warning in warnings[:_MAX_WARNINGS]:
        log.warning("%s", warning)
    if len(warnings) > _MAX_WARNINGS:
        log.warning("%d more have flat sides or loose corners", len(warnings) - _MAX_WARNINGS)
