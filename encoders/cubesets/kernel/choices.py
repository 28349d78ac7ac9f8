"""Which ways to hand out a skeleton's corners give six valid pieces.

Choice number c gives vertex v to the piece corner `CORNERS_AT[v, digit v of c in base 3]`. Only
about one choice in seven is valid under any relabelling, so those are packed side by side, and all
later work is done on two or three masks in place of thirteen.
"""

from typing import Any

from encoders.core.compiled import lowest_bit, popcount
from encoders.cubesets.kernel.counters import add_lanes, clear, increment
from encoders.cubesets.kernel.flags import (
    ACROSS,
    AROUND,
    CORNERS_AT,
    EVERY_FLAG,
    FLAGS,
    FLAGS_AT,
    FORWARD_FLAGS,
    VERTICES,
)
from encoders.cubesets.kernel.lowering import WORDS, step
from encoders.cubesets.kernel.masks import LANES, Mask, bytes_equal, everywhere, load, store
from encoders.cubesets.kernel.packing import copy_chosen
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


@step
def pack_choices(work: Work) -> None:
    """List the choices that some variant makes valid under the laxest of the rules for sides."""
    _list_weak_spots(work)
    _mark_loose(work, work.every_filled, CHUNKS)
    _mark_flat(work, work.every_filled, CHUNKS, work.side[0])
    clear(work.valid, CHUNKS)
    for variant in range(work.variants):
        loose, flat = work.loose[work.variant[variant, 0]], work.flat[work.variant[variant, 1]]
        for chunk in range(CHUNKS):
            add_lanes(work.valid, chunk, ~(load(loose, chunk) | load(flat, chunk)))
    last = CHUNKS - 1
    store(work.valid, last, load(work.valid, last) & _lanes_below(work, CHOICES, last))
    count = 0
    for chunk in range(CHUNKS):
        for word in range(WORDS):
            start, chosen = chunk * LANES + 64 * word, work.valid[chunk, word]
            copy_chosen(work.packed[0], count, work.every_code[0], start, chosen)
            copy_chosen(work.packed[1], count, work.every_code[1], start, chosen)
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
    store(work.fits, CUBE, _lanes_below(work, work.choices, chunk))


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
def _lanes_below(work: Work, count: int, chunk: int) -> Mask:
    return load(work.first_lanes, min(count - chunk * LANES, LANES))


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
