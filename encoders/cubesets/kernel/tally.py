"""Adding a group to the histogram."""

from typing import Any

from encoders.core.compiled import lowest_bit, part
from encoders.cubesets.kernel.choices import Mask
from encoders.cubesets.kernel.flags import FLAGS
from encoders.cubesets.kernel.solutions import sort_choices
from encoders.cubesets.kernel.weights import weigh
from encoders.cubesets.kernel.workspace import HISTOGRAM_ROWS, Work

_SCATTER = 40503
_NOWHERE = HISTOGRAM_ROWS


@part
def tally_group(work: Work) -> None:
    usual = _row_for(work, FLAGS, 1)
    waiting = work.wanting
    while waiting:
        alike = sort_choices(work, lowest_bit(waiting))
        waiting ^= alike
        while alike:
            for side in range(work.sides):
                _tally_skeleton(work, lowest_bit(alike), side, usual)
            alike &= alike - 1


@part
def _tally_skeleton(work: Work, skeleton: int, side: int, usual: int) -> None:
    """Count every choice in the usual row, and then move each bin to its own."""
    total = work.total[work.table[skeleton, 0], side] + work.total[work.table[skeleton, 1], side]
    if not total:
        return
    _move(work, skeleton, side, work.everything[0], total, (_NOWHERE, usual))
    for index in range(work.bins):
        mask, assemblies = work.bin_masks[index], work.bin[index, 0]
        weight = weigh(work, skeleton, side, mask, mask)
        if weight:
            row = _row_for(work, assemblies, work.bin[index, 1]) if assemblies else _NOWHERE
            _move(work, skeleton, side, mask, weight, (usual, row))


@part
def _move(work: Work, skeleton: int, side: int, mask: Mask, weight: int, rows: Any) -> None:
    """Move the assemblies of some choices, which have this weight, from one row to another."""
    for column in range(1 + work.rims * (work.with_mat >> skeleton & 1)):
        unfit = weigh(work, skeleton, side, mask, work.unfit[skeleton, column - 1]) if column else 0
        # The pairs of a symmetry and a relabelling meet each skeleton of the orbit equally often.
        pairs = FLAGS * work.stands_for[work.table[skeleton, 0]] * (weight - unfit)
        work.histogram[rows[0], side, column] -= pairs // work.stabiliser[skeleton]
        work.histogram[rows[1], side, column] += pairs // work.stabiliser[skeleton]


@part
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
