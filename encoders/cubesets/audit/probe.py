"""What the kernel makes of each corner choice of one skeleton, by the steps that count."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from encoders.core.compiled import kernel
from encoders.core.polycube import Cell
from encoders.cubesets.kernel.count import judge_chunk, search_skeleton
from encoders.cubesets.kernel.flags import CORNERS_AT, FLAGS, REVERSED, VERTEX, VERTICES
from encoders.cubesets.kernel.masks import LANES
from encoders.cubesets.kernel.tally import bit_at, solutions_at
from encoders.cubesets.kernel.words import alphabet
from encoders.cubesets.kernel.workspace import CHUNKS, FILLED, FRAMED, Work, workspace
from encoders.cubesets.model import Reading, Six, cube


class Verdict(NamedTuple):
    """Of a set of six pieces."""

    assemblies: int
    unique: int
    fits_mat: bool


def probe(skeleton: Six, reading: Reading) -> Mapping[Six, Verdict]:
    """The valid assemblies that have these edges. The skeleton's own corners are ignored."""
    size = reading.size
    words = alphabet(size)
    work = workspace(words, [reading.side], reading.rim == "filled")
    # The choices are packed as in a count; those that are valid as they stand are marked.
    variant = work["variant"][0]
    slots = cube(size).slots
    slot_of = [_slot_of_face(flag, size) for flag in range(0, FLAGS, 8)]
    edges = [0] * 6
    for flag in range(FLAGS):
        slot = slot_of[flag >> 3]
        cells = [slots[slot].index(cell) for cell in _side_cells(flag, size)]
        work["word"][flag] = sum((skeleton[slot] >> k & 1) << i for i, k in enumerate(cells))
        edges[slot] |= sum(skeleton[slot] & 1 << k for k in cells)
    found = np.zeros((CHUNKS * LANES, 4), np.int64)
    _describe(work, variant[0], variant[1], found)
    corners = [
        [(slot, 1 << slots[slot].index(_place(v, size))) for slot in np.take(slot_of, three >> 2)]
        for v, three in enumerate(CORNERS_AT)
    ]
    verdicts = {}
    for choice in np.flatnonzero(found[:, 0]):
        pieces = edges.copy()
        code = int(work["packed"][0, choice]) | int(work["packed"][1, choice]) << 8
        for vertex in range(VERTICES):
            slot, corner = corners[vertex][code >> 2 * vertex & 3]
            pieces[slot] |= corner
        _, assemblies, unique, fits = found[choice].tolist()
        verdicts[tuple(pieces)] = Verdict(assemblies, unique, bool(fits))
    return verdicts


@kernel(_nrt=False)
def _describe(work: Work, ends: int, flat: int, found: Any) -> None:
    rim = FILLED if work.with_filled else FRAMED
    for chunk in range(search_skeleton(work)):
        judge_chunk(work, chunk)
        for lane in range(min(work.choices - chunk * LANES, LANES)):
            row = found[chunk * LANES + lane]
            row[0] = 1 - (bit_at(work.loose[ends], 0, lane) | bit_at(work.flat[flat], 0, lane))
            row[1], row[2], _ = solutions_at(work, lane)
            row[3] = bit_at(work.fits, rim, lane)


def _place(vertex: int, size: int) -> Cell:
    x, y, z = ((int(vertex) >> axis & 1) * (size - 1) for axis in range(3))
    return x, y, z


def _side_cells(flag: int, size: int) -> Sequence[Cell]:
    start, end = _place(VERTEX[flag], size), _place(VERTEX[REVERSED[flag]], size)
    line = np.linspace(start, end, size).round().astype(int)
    return [(x, y, z) for x, y, z in line[1:-1].tolist()]


def _slot_of_face(first_flag: int, size: int) -> int:
    corners = {_place(vertex, size) for vertex in VERTEX[first_flag : first_flag + 8]}
    return next(slot for slot, cells in enumerate(cube(size).slots) if corners <= set(cells))
