"""Trying the remaining mats on the few choices that a skeleton has left.

Below size 6 a skeleton has hundreds of halves, and the first few settle most of its choices. The
rest are then *packed* into a single row, which makes every later half 27 times less work.
"""

import numpy as np

from encoders.core.compiled import lowest_bit, part, popcount
from encoders.cubesets.kernel.blocks import (
    ALONG,
    AMONG,
    BESIDE,
    CENTRE,
    FOUR_FLAGS,
    NO_HALF,
    OPPOSITE,
    PREVIOUS,
    corner_of,
)
from encoders.cubesets.kernel.choices import IS_FILLED, MASK_WORDS, fill
from encoders.cubesets.kernel.counts import (
    LANE_OF_BIT,
    in_every_lane,
    load_counts,
    not_zero,
    store_counts,
)
from encoders.cubesets.kernel.flags import CORNERS
from encoders.cubesets.kernel.masks import LANES, any_lane, everywhere, load, store
from encoders.cubesets.kernel.workspace import FILLED, FRAMED, Work

_FILLED_CORNERS = np.packbits(
    IS_FILLED[:, :, LANE_OF_BIT].reshape(CORNERS, -1).T, axis=1, bitorder="little"
).copy()
"""For each bit of a mask, the corners that its choice fills, in three bytes."""
_STILL_UNFIT = 3
"""A fourth byte has a bit for each rim."""
_SPLITS_BETWEEN_COUNTS = 8
_COST_OF_PACKING = 10
"""In splits."""


@part
def pack_some(work: Work, among: int, splits_done: int) -> None:
    """These skeletons have had another split. Pack those with few choices and many splits left.

    Counting the choices costs about as much as a split, so it is done only now and then.
    """
    while among:
        skeleton = lowest_bit(among)
        among &= among - 1
        tried = work.tried[skeleton] = work.tried[skeleton] + 1
        is_worth_it = tried * (work.splits - splits_done) > _COST_OF_PACKING * splits_done
        if tried % _SPLITS_BETWEEN_COUNTS == 0 and is_worth_it:
            # A choice that fits no framed mat fits no filled one, so the last rim has them all.
            count = 0
            for word in work.unfit[skeleton, work.rims - 1]:
                count += popcount(word)
            if count <= LANES:
                _pack(work, skeleton)


@part
def _pack(work: Work, skeleton: int) -> None:
    work.packed |= 1 << skeleton
    choices, planes, count = work.packed_choice[skeleton], work.packed_bytes, 0
    for word in range(MASK_WORDS):
        bits = work.unfit[skeleton, work.rims - 1, word]
        start, count = count, count + popcount(bits)
        # Four at a time, wanted or not, since a processor cannot foresee how many there are.
        while True:
            for index in range(4):
                choices[start + index] = 64 * word + lowest_bit(bits)
                bits &= bits - 1
            start += 4
            if not bits:
                break
    store_counts(planes, _STILL_UNFIT, in_every_lane(0))
    for index in range(count):
        choice, lane = choices[index], LANE_OF_BIT[index]
        for byte in range(3):
            planes[byte, lane] = _FILLED_CORNERS[choice, byte]
        planes[_STILL_UNFIT, lane] = (
            2 | work.unfit[skeleton, FRAMED, choice >> 6] >> (choice & 63) & 1
        )
    for corner in range(CORNERS):
        filled = load_counts(planes, corner >> 3) & in_every_lane(1 << (corner & 7))
        store(work.packed_filled[skeleton], corner, not_zero(filled))
    for rim in range(work.rims):
        unfit = load_counts(planes, _STILL_UNFIT) & in_every_lane(1 << rim)
        store(work.packed_unfit[skeleton], rim, not_zero(unfit))


@part
def strike_packed(work: Work, left: int, right: int, among: int) -> None:
    """Strike out what fits the split that has these chains of halves."""
    _merge_chain(work, 0, left, among)
    _merge_chain(work, 1, right, among)
    while among:
        skeleton = lowest_bit(among)
        among &= among - 1
        for rim in range(work.rims):
            ends, unfit = work.packed_ends[skeleton, rim], work.packed_unfit[skeleton]
            store(unfit, rim, load(unfit, rim) & ~(load(ends, 0) & load(ends, 1)))
            store(ends, 0, everywhere(0))
            store(ends, 1, everywhere(0))
            work.open[rim] &= ~((not any_lane(load(unfit, rim))) << skeleton)


@part
def _merge_chain(work: Work, side: int, half: int, among: int) -> None:
    while half != NO_HALF:
        flags, having = work.half[half, FOUR_FLAGS], work.half[half, AMONG] & among
        half = work.half[half, PREVIOUS]
        while having:
            skeleton = lowest_bit(having)
            having &= having - 1
            filled, ends = work.packed_filled[skeleton], work.packed_ends[skeleton]
            a, b = (
                load(filled, corner_of(flags, 0, CENTRE)),
                load(filled, corner_of(flags, 1, CENTRE)),
            )
            c, d = (
                load(filled, corner_of(flags, 2, CENTRE)),
                load(filled, corner_of(flags, 3, CENTRE)),
            )
            twice = a & b | c & d
            for piece in range(1, 4):
                beside = load(filled, corner_of(flags, piece + 1, BESIDE))
                twice |= load(filled, corner_of(flags, piece, ALONG)) & beside
            fits = (a ^ b ^ c ^ d) & ~twice
            store(ends[FRAMED], side, load(ends[FRAMED], side) | fits)
            if work.rims > FILLED:
                fits &= ~load(filled, corner_of(flags, 2, OPPOSITE))
                fits &= ~load(filled, corner_of(flags, 3, OPPOSITE))
                store(ends[FILLED], side, load(ends[FILLED], side) | fits)


@part
def unpack(work: Work) -> None:
    """Put what is still unfit back into whole masks."""
    while work.packed:
        skeleton = lowest_bit(work.packed)
        work.packed &= work.packed - 1
        for rim in range(work.rims):
            unfit = work.unfit[skeleton, rim]
            fill(unfit, 0)
            for word in range(LANES // 64):
                bits = work.packed_unfit[skeleton, rim, word]
                while bits:
                    choice = work.packed_choice[skeleton, 64 * word + lowest_bit(bits)]
                    unfit[choice >> 6] |= 1 << (choice & 63)
                    bits &= bits - 1
