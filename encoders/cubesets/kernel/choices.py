"""Which ways to hand out a skeleton's corners give six valid pieces.

Choice number c gives vertex v to the piece corner `CORNERS_AT[v, digit v of c in base 3]`. Only
about one choice in seven is valid under any relabelling, so those are packed side by side, and all
later work is done on two or three masks in place of thirteen.
"""

from typing import Any

import numpy as np

from encoders.core.compiled import lowest_bit, popcount
from encoders.cubesets.kernel.counters import clear, increment
from encoders.cubesets.kernel.flags import (
    ACROSS,
    AROUND,
    CORNERS,
    CORNERS_AT,
    FLAGS,
    FLAGS_AT,
    FORWARD_FLAGS,
    VERTICES,
    small,
)
from encoders.cubesets.kernel.masks import (
    LANES,
    WORDS,
    Mask,
    bytes_equal,
    copy_chosen,
    everywhere,
    load,
    step,
    store,
)
from encoders.cubesets.kernel.workspace import (
    ALPHABET,
    CHOICES,
    CHUNKS,
    CUBE,
    SOLID,
    TOOTHLESS,
    WEIGHT_BITS,
    Work,
)


def _as_masks(truth: Any) -> Any:
    """The last axis of a table of truth values, as the lanes of masks."""
    return np.packbits(np.ascontiguousarray(truth), axis=-1, bitorder="little").view(np.uint64)


_DIGITS = np.arange(CHUNKS * LANES) // 3 ** np.arange(VERTICES)[:, None] % 3
CODES = small((_DIGITS.reshape(2, 4, -1) << 2 * np.arange(4)[:, None]).sum(axis=1))
"""A choice as two bytes, with two bits for each vertex."""
_owned = np.zeros((CORNERS + 1, CHUNKS * LANES), bool)
_owned[CORNERS_AT, :] = _DIGITS[:, None, :] == np.arange(3)[:, None]
_FILLED = _as_masks(_owned.reshape(CORNERS + 1, CHUNKS, LANES).swapaxes(0, 1))
_FIRST_LANES = _as_masks(np.arange(LANES) < np.arange(LANES + 1)[:, None])
EVERY_FLAG = small(range(64))


@step
def pack_choices(work: Work) -> None:
    """List the choices that some variant makes valid under the laxest of the rules for sides."""
    _list_weak_spots(work)
    for chunk in range(CHUNKS):
        _mark_held(work, _FILLED[chunk])
        _mark_flat(work, _FILLED[chunk], work.side[0])
        valid = everywhere(0)
        for variant in range(work.variants):
            valid |= _valid(work, variant)
        store(work.valid, chunk, valid & _lanes_below(CHOICES, chunk))
    count = 0
    for chunk in range(CHUNKS):
        for word in range(WORDS):
            start, chosen = chunk * LANES + 64 * word, work.valid[chunk, word]
            copy_chosen(work.packed[0], count, CODES[0], start, chosen)
            copy_chosen(work.packed[1], count, CODES[1], start, chosen)
            count += popcount(chosen)
    work.choices = count


@step
def unpack_chunk(work: Work, chunk: int) -> None:
    """Make the mask of each piece corner over one chunk of the packed choices."""
    for vertex in range(VERTICES):
        codes, shift = work.packed[vertex >> 2], 2 * (vertex & 3)
        for digit in range(2):
            for word in range(WORDS):
                owned = bytes_equal(codes, chunk * LANES + 64 * word, 3 << shift, digit << shift)
                work.filled[CORNERS_AT[vertex, digit], word] = owned
    for vertex in range(VERTICES):
        taken = load(work.filled, CORNERS_AT[vertex, 0]) | load(work.filled, CORNERS_AT[vertex, 1])
        store(work.filled, CORNERS_AT[vertex, 2], ~taken)
    store(work.fits, CUBE, _lanes_below(work.choices, chunk))


@step
def weigh_chunk(work: Work) -> None:
    """Count, for each choice and each rule for sides, the variants under which it is valid."""
    _mark_held(work, work.filled)
    for index in range(work.sides):
        side = work.side[index]
        _mark_flat(work, work.filled, side)
        clear(work.weight[side], WEIGHT_BITS)
        for variant in range(work.variants):
            increment(work.weight[side], WEIGHT_BITS, _valid(work, variant))


@step
def _lanes_below(count: int, chunk: int) -> Mask:
    return load(_FIRST_LANES, min(count - chunk * LANES, LANES))


@step
def _valid(work: Work, variant: int) -> Mask:
    return load(work.held, work.variant[variant, 0]) & ~load(work.flat, work.variant[variant, 1])


@step
def _list_weak_spots(work: Work) -> None:
    """The corners that would be loose, at most one at a vertex, and the sides that may be flat."""
    for ends in range(work.end_sets):
        supported = 0
        for index in range(ALPHABET // 2):
            supported |= work.having[work.ends[ends, index]] | work.beside[work.ends[ends, index]]
        for vertex in range(VERTICES):
            work.loose[ends, vertex] = lowest_bit(~supported & FLAGS_AT[vertex] | 1 << FLAGS) >> 1
    palindromes = 0
    for index in range(ALPHABET // 2):
        palindromes |= work.having[work.of_kind[1, index]] & FORWARD_FLAGS
    copy_chosen(work.palindrome, 0, EVERY_FLAG, 0, palindromes)
    work.palindromes = popcount(palindromes)


@step
def _mark_held(work: Work, filled: Any) -> None:
    for ends in range(work.end_sets):
        loose = everywhere(0)
        for vertex in range(VERTICES):
            loose |= load(filled, work.loose[ends, vertex])
        store(work.held, ends, ~loose)


@step
def _mark_flat(work: Work, filled: Any, side: int) -> None:
    """Where a side's word becomes all ones, the side across the edge becomes all zeros."""
    clear(work.flat, ALPHABET)
    for index in range(work.palindromes):
        flag = work.palindrome[index]
        flat = load(filled, AROUND[flag, 0]) & load(filled, AROUND[flag, 1])
        if side != SOLID:
            flat |= ~(load(filled, AROUND[ACROSS[flag], 0]) | load(filled, AROUND[ACROSS[flag], 1]))
        flat |= everywhere(side == TOOTHLESS)
        store(work.flat, work.word[flag], load(work.flat, work.word[flag]) | flat)
