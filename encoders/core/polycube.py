"""Shapes made of unit cubes: a box `AxBxC`, or a drawing in layers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

from encoders.core.source import Source

Cell = tuple[int, int, int]

MAX_CELLS = 1000
STEPS: tuple[Cell, ...] = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))

_BOX = re.compile(r"\s*([0-9]{1,9})\s*[x×*]\s*([0-9]{1,9})\s*[x×*]\s*([0-9]{1,9})\s*", re.I)
_LAYER_ROW = re.compile(r"[#. ]+")
_WORD = re.compile(r"[^\W\d_]{3}")


@dataclass(frozen=True)
class Polycube:
    """Face-connected cells (x, y, z), sorted, with least coordinates 0.

    In a drawing x counts columns, y rows from the top, and z layers from the bottom.
    """

    name: str
    cells: tuple[Cell, ...]

    @property
    def extent(self) -> Cell:
        x, y, z = (max(axis) + 1 for axis in zip(*self.cells, strict=True))
        return x, y, z


def box(x: int, y: int, z: int) -> Polycube:
    return Polycube(f"{x}x{y}x{z}", tuple(product(range(x), range(y), range(z))))


def neighbours(cell: Cell) -> Iterator[Cell]:
    x, y, z = cell
    return ((x + dx, y + dy, z + dz) for dx, dy, dz in STEPS)


def reachable(start: Cell, cells: set[Cell]) -> set[Cell]:
    """The cells that a walk from `start` can reach through shared faces."""
    reached, frontier = {start}, {start}
    while frontier:
        frontier = ({near for cell in frontier for near in neighbours(cell)} & cells) - reached
        reached |= frontier
    return reached


def read_polycube(source: Source) -> Polycube:
    """`AxBxC`, or layers of `#` and `.` from the bottom up with a blank line between layers."""
    if match := _BOX.fullmatch(source.text):
        sides = [int(side) for side in match.groups()]
        _check_volume(source, prod(sides))
        return box(*sides)
    lines = _drawn_cells(source)
    _check_volume(source, len(lines))
    joined = reachable(next(iter(lines)), set(lines))
    for cell, line in lines.items():
        if cell not in joined:
            cause = (
                "the shape is disconnected: no path of shared faces joins this cube to the first"
            )
            raise source.error(cause, line, cell[0] + 1)
    left, top, bottom = (min(axis) for axis in zip(*lines, strict=True))
    cells = sorted((x - left, y - top, z - bottom) for x, y, z in lines)
    return Polycube(source.name, tuple(cells))


def _drawn_cells(source: Source) -> dict[Cell, int]:
    """Each drawn cube, with its line."""
    lines: dict[Cell, int] = {}
    y = z = 0
    for number, line in enumerate(source.lines, 1):
        row = line.rstrip()
        if _LAYER_ROW.fullmatch(row):
            lines |= {(x, y, z): number for x, mark in enumerate(row) if mark == "#"}
            y += 1
            if len(lines) > MAX_CELLS:
                break
        elif not row or (len(source.lines) > 1 and _WORD.search(row)):
            # A title or a comment stands between layers, as a blank line does.
            y, z = 0, z + (y > 0)
        elif len(source.lines) == 1:
            raise source.error(f"{row[:40]!r} is not a box such as 3x3x3, nor a file that exists")
        else:
            column = len(row) - len(row.lstrip("#. "))
            cause = f"found {row[column]!r}; draw a cube as '#' and a gap as '.'"
            raise source.error(cause, number, column + 1)
    return lines


def _check_volume(source: Source, volume: int) -> None:
    if volume == 0:
        raise source.error("the shape has no cubes")
    if volume > MAX_CELLS:
        raise source.error(f"the shape has more than the limit of {MAX_CELLS:,} cubes")
