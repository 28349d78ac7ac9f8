"""Walks through a target, grown a cell at a time and by the thousand.

A walk is a row of three numbers:

STATE  all that its future depends on: the free cells, as bits, above the fields of `_packed`
WORD   a bit for each cell that it has left, 1 for a straight, the latest lowest
TIED   the symmetries that move none of its cells, as bits

Rows are kept in the order of their words, so that those of one word lie together.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from encoders.core.compiled import kernel, lowest_bit, part, popcount
from encoders.snake.model import WAYS, Target

Integers = NDArray[np.int64]
Walks = NDArray[np.int64]

STATE, WORD, TIED = COLUMNS = range(3)
_CELL_BITS = 6
_NOWHERE = (1 << _CELL_BITS) - 1
_FREE_SHIFT = 2 * _CELL_BITS + 1
_BYTE = 8


class Lattice(NamedTuple):
    """A set of cells or of symmetries is a bit mask."""

    around: Integers
    """By cell, its neighbours."""
    beyond: Integers
    """By a cell and its neighbour, the next cell in their line, or _NOWHERE."""
    fixing: Integers
    """By cell, the symmetries that leave it in place."""
    lowering: Integers
    """By cell, the symmetries that take it to an earlier cell."""
    homing: Integers
    """By cell, the symmetries that take it to the earliest cell that any does."""
    image: Integers
    """By symmetry and cell. _NOWHERE stays where it is."""
    byte_image: Integers
    """By symmetry, and by the place and value of a byte in a set of cells, that byte's image."""


def lattice_of(target: Target) -> Lattice:
    cells = np.arange(len(target))
    beyond = np.full((len(target), len(target)), _NOWHERE)
    for cell, beside in enumerate(target.beside):
        for way, near in beside.items():
            beyond[cell, near] = target.beside[near].get(way, _NOWHERE)
    images = np.array(target.symmetries)
    bits = 1 << np.arange(len(images))
    by_byte = np.pad(1 << images, ((0, 0), (0, -len(target) % _BYTE))).reshape(
        len(images), -1, _BYTE
    )
    return Lattice(
        around=np.array([sum(1 << near for near in beside.values()) for beside in target.beside]),
        beyond=beyond,
        fixing=bits @ (images == cells),
        lowering=bits @ (images < cells),
        homing=bits @ (images == images.min(axis=0)),
        image=np.pad(images, ((0, 0), (0, _NOWHERE + 1 - len(target))), constant_values=_NOWHERE),
        byte_image=by_byte @ (np.arange(1 << _BYTE) >> np.arange(_BYTE)[:, None] & 1),
    )


def first_cells(lattice: Lattice) -> Walks:
    """A walk of one cell for each class of cells."""
    cells = np.flatnonzero(lattice.lowering == 0)
    free = (1 << len(lattice.around)) - 1 - (1 << cells)
    states = free << _FREE_SHIFT | cells << _CELL_BITS | _NOWHERE
    return np.column_stack([states, np.zeros_like(cells), lattice.fixing[cells]])


def grown(lattice: Lattice, walks: Walks) -> Walks:
    """The walks a cell longer, each the least of its images, less some that cannot be finished."""
    longer = np.empty((len(walks) * len(WAYS), len(COLUMNS)), np.int64)
    return longer[: _grow(lattice, walks, longer, np.empty_like(walks))]


@kernel(_nrt=False)
def _grow(lattice: Lattice, walks: Walks, longer: Walks, straights: Walks) -> int:
    """The walks that go straight on wait in `straights` for those of their word that turn."""
    count = waiting = 0
    for row in range(len(walks)):
        state, word, tied = walks[row, STATE], walks[row, WORD], walks[row, TIED]
        free, tail_known, head, ahead = _unpacked(state)
        onward, dead_ends = _onward(lattice, state)
        while onward:
            cell = lowest_bit(onward)
            onward &= onward - 1
            if tied & lattice.lowering[cell]:
                continue
            left, line = free ^ 1 << cell, lattice.beyond[head, cell]
            # A taken cell ahead is as good as a wall, and more walks then share their state.
            line = line if left >> line & 1 else _NOWHERE
            after = _packed(left, tail_known | (dead_ends & left != 0), cell, line)
            if cell == ahead:
                _put(straights, waiting, after, 2 * word + 1, tied & lattice.fixing[cell])
                waiting += 1
            else:
                _put(longer, count, after, 2 * word, tied & lattice.fixing[cell])
                count += 1
        if row + 1 == len(walks) or walks[row + 1, WORD] != word:
            for i in range(waiting):
                _put(longer, count + i, straights[i, STATE], 2 * word + 1, straights[i, TIED])
            count, waiting = count + waiting, 0
    return count


@part
def _onward(lattice: Lattice, state: int) -> tuple[int, int]:
    """The cells to go on to; and the dead ends beside the head, which have one other way out."""
    free, tail_known, head, _ = _unpacked(state)
    remaining = popcount(free)
    near = unseen = lattice.around[head] & free
    dead_ends = cut_off = 0
    while unseen:
        cell = lowest_bit(unseen)
        unseen &= unseen - 1
        exits = lattice.around[cell] & free
        dead_ends |= (exits & exits - 1 == 0) << cell
        cut_off |= exits == 0
    # A dead end that is passed by must take the tail, which needs the right colour.
    surplus = popcount(dead_ends) - (remaining & 1 & ~tail_known)
    is_lost = (surplus > 1) | ((cut_off != 0) & (remaining > 1))
    return 0 if is_lost else dead_ends if surplus == 1 else near, dead_ends


@part
def is_open(lattice: Lattice, state: int) -> bool:
    return _onward(lattice, state)[0] != 0


@part
def least_image(lattice: Lattice, state: int) -> int:
    """The same for all images of a state."""
    free, tail_known, head, ahead = _unpacked(state)
    symmetries, least = lattice.homing[head], np.iinfo(np.int64).max
    while symmetries:
        symmetry = lowest_bit(symmetries)
        symmetries &= symmetries - 1
        moved = 0
        for place in range(lattice.byte_image.shape[1]):
            moved |= lattice.byte_image[symmetry, place, free >> _BYTE * place & (1 << _BYTE) - 1]
        image = _packed(
            moved, tail_known, lattice.image[symmetry, head], lattice.image[symmetry, ahead]
        )
        least = min(least, image)
    return least


@part
def _packed(free: int, tail_known: int, head: int, ahead: int) -> int:
    """`tail_known` is 1 once a dead end has been passed by; `ahead` is the cell straight on."""
    return ((free << 1 | tail_known) << _CELL_BITS | head) << _CELL_BITS | ahead


@part
def _unpacked(state: int) -> tuple[int, int, int, int]:
    head = state >> _CELL_BITS & _NOWHERE
    return state >> _FREE_SHIFT, state >> 2 * _CELL_BITS & 1, head, state & _NOWHERE


@part
def _put(walks: Walks, row: int, state: int, word: int, tied: int) -> None:
    walks[row, STATE], walks[row, WORD], walks[row, TIED] = state, word, tied
