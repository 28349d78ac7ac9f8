"""The cube's geometry, in flags.

A *flag* is a face, a corner of it, and one of the two sides at that corner. Flag `8f + 2k + d` is
at corner k of face f, and points to corner k + 1 if d is 0, or to corner k - 1. So `flag >> 1`
numbers the 24 piece corners, `flag ^ 1` is the other side at the same corner, and `flag ^ 4` is the
flag turned half way round its face. A flag's *word* is its side, less the corners, read from its
corner. To put one flag of a piece on a flag of a slot is to place the piece, in one of 8 ways.

A set of flags is an integer with a bit for each.
"""

from itertools import permutations, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from encoders.core.compiled import part

PIECES, VERTICES, EDGES, CORNERS, FLAGS = 6, 8, 12, 24, 48
ALL_FLAGS = (1 << FLAGS) - 1
FORWARD_FLAGS = ALL_FLAGS // 3
"""One flag on each side."""
FIRST_PIECE = 0xFF


def small(values: ArrayLike) -> NDArray[np.uint8]:
    return np.array(values, np.uint8)


def _ring(axis: int, level: int) -> list[int]:
    """A face's vertices in order. Bit i of a vertex is its coordinate i."""
    across, along = 1 << (axis + 1) % 3, 1 << (axis + 2) % 3
    return [level << axis | offset for offset in (0, across, across | along, along)]


_RINGS = [_ring(axis, level) for axis in range(3) for level in (0, 1)]
# For each flag, the vertices that a walk round its face meets.
_WALKS = [
    tuple(ring[(corner + direction * steps) % 4] for steps in range(4))
    for ring in _RINGS
    for corner in range(4)
    for direction in (1, -1)
]
_FLAG_OF = {walk: flag for flag, walk in enumerate(_WALKS)}

VERTEX = small([walk[0] for walk in _WALKS])
REVERSED = small([_FLAG_OF[b, a, d, c] for a, b, c, d in _WALKS])
"""The flag at the other end of the same side."""
ACROSS = small(
    [next(_FLAG_OF[w] for w in _WALKS if w[:2] == walk[:2] and w != walk) for walk in _WALKS]
)
"""The flag of the neighbouring face, at the same vertex and along the same edge."""
AROUND = small([[_FLAG_OF[w[k:] + w[:k]] >> 1 for k in range(4)] for w in _WALKS])
"""A face's four piece corners, in the order in which a walk from the flag meets them."""

EDGE_FLAG = small([f for f in range(FLAGS) if f < min(REVERSED[f], ACROSS[f], REVERSED[ACROSS[f]])])
"""An edge's word is the word of this flag."""
CORNERS_AT = small([np.flatnonzero(VERTEX[::2] == vertex) for vertex in range(VERTICES)])
EDGE_FLAGS = small([[f, REVERSED[f], ACROSS[f], REVERSED[ACROSS[f]]] for f in EDGE_FLAG])
"""They have the edge's word, its reverse, its complement, and the complement of its reverse."""
EDGE_OF, READING_OF = small(np.divmod(np.argsort(EDGE_FLAGS, axis=None), 4))
"""Where a flag stands in `EDGE_FLAGS`."""


def _moved(vertex: int, axes: tuple[int, ...], flips: int) -> int:
    return sum((vertex >> axis & 1) << place for place, axis in enumerate(axes)) ^ flips


SYMMETRIES = small(
    [
        [_FLAG_OF[tuple(_moved(vertex, axes, flips) for vertex in walk)] for walk in _WALKS]
        for axes, flips in product(permutations(range(3)), range(VERTICES))
    ]
)
"""Where each symmetry of the cube sends each flag. The identity comes first."""


@part
def piece_of(flag: int) -> int:
    """The set of the flags of its piece."""
    return FIRST_PIECE << (flag & ~7)


@part
def other_flags(flags: int) -> int:
    """The set with each flag replaced by the other at its corner."""
    return (flags & FORWARD_FLAGS) << 1 | flags >> 1 & FORWARD_FLAGS
