"""Which ways to hand out a skeleton's corners give six valid pieces.

Choice number c gives vertex v to the piece corner `CORNERS_AT[v, digit v of c in base 3]`. Only
about one choice in seven is valid under any relabelling, so those are packed side by side, and all
later work is done on two or three masks in place of thirteen.
"""

from typing import Any

import numpy as np

from encoders.core.compiled import lowest_bit, popcount
from encoders.cubesets.kernel.counters import add_lanes, clear, increment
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
_FILLED = _as_masks(_owned.reshape(CORNERS + 1, CHUNKS, LANES))
_FIRST_LANES = _as_masks(np.arange(LANES) < np.arange(LANES + 1)[:, None])
EVERY_FLAG = small(range(64))


@step
def pack_choices(work: Work) -> None:
    """List the choices that some variant makes valid under the laxest of the rules for sides."""
    _list_weak_spots(work)
    _mark_loose(work, _FILLED, CHUNKS)
    _mark_flat(work, _FILLED, CHUNKS, work.side[0])
    clear(work.valid, CHUNKS)
    for variant in range(work.variants):
        loose, flat = work.loose[work.variant[variant, 0]], work.flat[work.variant[variant, 1]]
        for chunk in range(CHUNKS):
            add_lanes(work.valid, chunk, ~(load(loose, chunk) | load(flat, chunk)))
    store(work.valid, CHUNKS - 1, load(work.valid, CHUNKS - 1) & _lanes_below(CHOICES, CHUNKS - 1))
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
    _mark_loose(work, work.filled, 1)
    for index in range(work.sides):
        side = work.side[index]
        _mark_flat(work, work.filled, 1, side)
        clear(work.weight[side], WEIGHT_BITS)
        for variant in range(work.variants):
            loose, flat = work.loose[work.variant[variant, 0]], work.flat[work.variant[variant, 1]]
            increment(work.weight[side], WEIGHT_BITS, ~(load(loose, 0) | load(flat, 0)))


@step
def _lanes_below(count: int, chunk: int) -> Mask:
    return load(_FIRST_LANES, min(count - chunk * LANES, LANES))


@step
def _list_weak_spots(work: Work) -> None:
    """The flags whose corners have a filled cell beside them, and the sides that may be flat."""
    for ends in range(work.end_sets):
        supported = 0
        for index in range(ALPHABET // 2):
            supported |= work.having[work.ends[ends, index]] | work.beside[work.ends[ends, index]]
        work.supported[ends] = supported
    palindromes = 0
    for index in range(ALPHABET // 2):
        palindromes |= work.having[work.of_kind[1, index]] & FORWARD_FLAGS
    copy_chosen(work.palindrome, 0, EVERY_FLAG, 0, palindromes)
    work.palindromes = popcount(palindromes)


@step
def _mark_loose(work: Work, filled: Any, chunks: int) -> None:
    """Of the three corners at a vertex, at most one lacks support."""
    for ends in range(work.end_sets):
        unsupported = ~work.supported[ends]
        for chunk in range(chunks):
            loose = everywhere(0)
            for vertex in range(VERTICES):
                corner = lowest_bit(unsupported & FLAGS_AT[vertex] | 1 << FLAGS) >> 1
                loose |= load(filled[corner], chunk)
            store(work.loose[ends], chunk, loose)


@step
def _mark_flat(work: Work, filled: Any, chunks: int, side: int) -> None:
    """Where a side's word becomes all ones, the side across the edge becomes all zeros."""
    for index in range(ALPHABET // 2):
        clear(work.flat[work.of_kind[1, index]], chunks)
    for index in range(work.palindromes):
        flag = work.palindrome[index]
        flat, across = work.flat[work.word[flag]], ACROSS[flag]
        left, right = filled[AROUND[flag, 0]], filled[AROUND[flag, 1]]
        left_across, right_across = filled[AROUND[across, 0]], filled[AROUND[across, 1]]
        for chunk in range(chunks):
            full = load(left, chunk) & load(right, chunk) | everywhere(side == TOOTHLESS)
            empty = ~(load(left_across, chunk) | load(right_across, chunk))
            add_lanes(flat, chunk, full | empty & everywhere(side != SOLID))
