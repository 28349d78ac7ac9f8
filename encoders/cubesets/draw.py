"""Pieces and counts, in text and as pictures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from encoders.cubesets.histogram import Histogram
from encoders.cubesets.model import border

if TYPE_CHECKING:
    from drawsvg import Drawing

_SHEET_COLUMNS = 8
_SHEET_ROWS = 5
_CELL = 8
_BARS = 12


def piece_rows(piece: int, size: int) -> list[str]:
    gaps = {place for k, place in enumerate(border(size)) if not piece >> k & 1}
    return ["".join("#."[(row, col) in gaps] for col in range(size)) for row in range(size)]


def piece_lines(pieces: Sequence[int], size: int) -> list[str]:
    """Blocks of pieces side by side, as wide as a terminal."""
    across = 80 // (size + 2)
    groups = (pieces[start : start + across] for start in range(0, len(pieces), across))
    return [
        "\n".join(map("  ".join, zip(*(piece_rows(piece, size) for piece in group), strict=True)))
        for group in groups
    ]


def piece_sheet(pieces: Sequence[int], size: int) -> "Drawing":
    """As many of the pieces as fit on a small sheet, evenly spread through the list."""
    from drawsvg import Rectangle

    from encoders.core.pictures import PALETTE, canvas, label

    shown = pieces[:: -(-len(pieces) // (_SHEET_COLUMNS * _SHEET_ROWS))]
    pitch = (size + 1) * _CELL
    height = -(-len(shown) // _SHEET_COLUMNS) * pitch
    sheet = canvas(_SHEET_COLUMNS * pitch + _CELL, height + 4 * _CELL)
    for number, piece in enumerate(shown):
        top, left = (_CELL + pitch * place for place in divmod(number, _SHEET_COLUMNS))
        for row, marks in enumerate(piece_rows(piece, size)):
            start = 0
            for run in marks.split("."):
                x, y = left + start * _CELL, top + row * _CELL
                if run:
                    sheet.append(Rectangle(x, y, len(run) * _CELL, _CELL, fill=PALETTE[0]))
                start += len(run) + 1
    sheet.append(label(f"{len(shown):,} of {len(pieces):,}", sheet.width / 2, height + 2 * _CELL))
    return sheet


def solutions_table(histogram: Histogram) -> str:
    lines = [("Unique solutions", "Cube sets", "Cube and mat sets")]
    lines += [(f"{n:,}", f"{a:,}", f"{b:,}") for n, (a, b) in histogram.by_solutions().items()]
    return "\n".join(f"{unique:>16}{cube:>20}{mat:>20}" for unique, cube, mat in lines)


def solutions_chart(histogram: Histogram) -> "Drawing":
    from encoders.core.pictures import bar_chart

    bars: dict[str, int] = {}
    for unique, sets in histogram.by_solutions().items():
        name = str(unique) if unique < _BARS else f"{_BARS}+"
        bars[name] = bars.get(name, 0) + sets.mat
    return bar_chart("Cube and mat sets by unique cubes", bars, logarithmic=True)
