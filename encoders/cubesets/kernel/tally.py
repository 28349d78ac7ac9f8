"""Adding a chunk of choices to the histogram."""

from typing import Any

import numpy as np

from encoders.cubesets.kernel.counters import total
from encoders.cubesets.kernel.flags import FLAGS
from encoders.cubesets.kernel.lowering import step
from encoders.cubesets.kernel.masks import Mask, any_lane, everywhere, first_lane, load
from encoders.cubesets.kernel.workspace import (
    CUBE,
    FILLED,
    HISTOGRAM_ROWS,
    WEIGHT_BITS,
    Work,
)

SHARES = 16
"""The histogram counts in sixteenths, since a variant may stand for less than one skeleton."""
_SCATTER = 40503


@step
def tally_chunk(work: Work, stabiliser: int) -> None:
    """Take a choice, add all whose sets have as many solutions, and repeat with the rest.

    `stabiliser` counts the pairs of a symmetry and a relabelling that keep the skeleton. All the
    pairs together meet each skeleton of its orbit that many times.
    """
    share = SHARES * FLAGS * work.multiplicity // stabiliser
    remaining = load(work.fits, CUBE)
    while any_lane(remaining):
        assemblies, unique, same = solutions_at(work, first_lane(remaining))
        same &= remaining
        remaining ^= same
        row = _row_for(work, assemblies, unique)
        for index in range(work.sides):
            side = work.side[index]
            for fit in range(FILLED + work.with_filled):
                weight = total(work.weight[side], WEIGHT_BITS, same & load(work.fits, fit))
                work.histogram[row, side, fit] += weight * share


@step
def solutions_at(work: Work, lane: int) -> tuple[int, int, Mask]:
    """One choice's assemblies and unique solutions, and the lanes with the same L, S and A."""
    placed, same = _read(work.placed, work.placed_bits, lane)
    symmetric, as_symmetric = _read(work.symmetric, work.symmetric_bits, lane)
    same &= as_symmetric
    # A is the product, over the pieces, of the twins that equal the piece, itself included.
    product, factor = 1, 1
    for twin in range(work.twins):
        if twin and work.twin[twin, 0] != work.twin[twin - 1, 0]:
            product, factor = product * factor, 1
        alike = bit_at(work.alike, twin, lane)
        same &= ~(load(work.alike, twin) ^ everywhere(alike))
        factor += alike
    product *= factor
    return FLAGS * placed // product, (placed + symmetric) // product, same


@step
def bit_at(rows: Any, row: int, lane: int) -> int:
    return int(np.int64(rows[row, lane >> 6])) >> (lane & 63) & 1


@step
def _read(counter: Any, bits: int, lane: int) -> tuple[int, Mask]:
    """One lane's count, and the lanes that have the same."""
    value, differ = 0, everywhere(0)
    for place in range(bits):
        bit = bit_at(counter, place, lane)
        value |= bit << place
        differ |= load(counter, place) ^ everywhere(bit)
    return value, ~differ


@step
def _row_for(work: Work, assemblies: int, unique: int) -> int:
    """The histogram is a hash table. Far fewer rows occur than it has, but that is checked."""
    row = (assemblies * _SCATTER + unique) % HISTOGRAM_ROWS
    while work.key[row, 0] != assemblies or work.key[row, 1] != unique:
        if work.key[row, 0] == 0:
            work.rows += 1
            if work.rows == HISTOGRAM_ROWS:
                raise OverflowError("the histogram is full")
            work.key[row, 0], work.key[row, 1] = assemblies, unique
        else:
            row = (row + 1) % HISTOGRAM_ROWS
    return row
