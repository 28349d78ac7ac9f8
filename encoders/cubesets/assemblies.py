"""The number of assemblies, in closed form.

Only the rule against loose corners ties the edges at a vertex together. By inclusion and exclusion,
"the corner is held" is "anything" minus "neither cell beside it belongs to its face". So give each
vertex a state: its owner, and whether it is forced to be loose, which counts negatively. Given the
states, the twelve edges are independent, and the total is a sum of products of 6 x 6 matrices.
"""

from itertools import product
from typing import Any

import numpy as np

from encoders.cubesets.model import flat_sides

# The owner of a vertex is named by the axis that its face is square to.
_STATES = list(product(range(3), (False, True)))


def count_assemblies(size: int, side: str) -> int:
    signs = np.array([-1 if loose else 1 for _, loose in _STATES], dtype=object)
    factors: list[Any] = []
    for vertex in range(8):
        factors += [signs, [vertex]]
    for axis in range(3):
        ways = [[_ways(size, side, axis, start, end) for end in _STATES] for start in _STATES]
        for vertex in range(8):
            if not vertex >> axis & 1:
                factors += [np.array(ways, dtype=object), [vertex, vertex | 1 << axis]]
    return int(np.einsum(*factors, [], optimize=("greedy", 6**6)))


def _ways(size: int, side: str, axis: int, start: tuple[int, bool], end: tuple[int, bool]) -> int:
    """The ways to share out an edge along this axis between its two faces."""
    flat = flat_sides(size, side)

    def suits(face: int, owners: tuple[int, ...]) -> bool:
        row = tuple(int(owner == face) for owner in (start[0], *owners, end[0]))
        held_though_loose = (start[1] and row[0] and row[1]) or (end[1] and row[-1] and row[-2])
        return row not in flat and not held_though_loose

    faces = [face for face in range(3) if face != axis]
    return sum(all(suits(f, owners) for f in faces) for owners in product(faces, repeat=size - 2))
