"""The 48 symmetries of the cube, and those of them that keep a given shape."""

from collections.abc import Sequence
from itertools import combinations, permutations, product
from math import prod
from typing import NamedTuple

from encoders.core.polycube import Cell

Permutation = tuple[int, ...]


class Symmetry(NamedTuple):
    """Coordinate i of an image is `signs[i]` times coordinate `axes[i]` of the point."""

    axes: tuple[int, ...]
    signs: tuple[int, ...]

    def apply(self, point: Cell) -> Cell:
        (i, j, k), (a, b, c) = self
        return a * point[i], b * point[j], c * point[k]

    @property
    def is_mirror(self) -> bool:
        swaps = sum(first > second for first, second in combinations(self.axes, 2))
        return prod(self.signs) != (-1 if swaps % 2 else 1)


# The identity comes first.
SYMMETRIES = tuple(
    Symmetry(axes, signs) for axes in permutations(range(3)) for signs in product((1, -1), repeat=3)
)


def symmetries_of(cells: Sequence[Cell]) -> dict[Permutation, Symmetry]:
    """The distinct ways in which a symmetry and a shift map the cells onto themselves.

    Cell i goes to cell `permutation[i]`. The identity comes first. On a flat shape several
    symmetries move the cells alike; the first of them stands for all.
    """
    index = {cell: number for number, cell in enumerate(_shifted_to_origin(cells))}
    kept: dict[Permutation, Symmetry] = {}
    for symmetry in SYMMETRIES:
        images = _shifted_to_origin([symmetry.apply(cell) for cell in cells])
        if all(image in index for image in images):
            kept.setdefault(tuple(index[image] for image in images), symmetry)
    return kept


def _shifted_to_origin(cells: Sequence[Cell]) -> list[Cell]:
    left, top, bottom = (min(axis) for axis in zip(*cells, strict=True))
    return [(x - left, y - top, z - bottom) for x, y, z in cells]
