"""How many relabellings make each choice of a skeleton valid.

All that matters of a relabelling is which words it makes start with a filled cell, and which word
it makes all ones. Each class may be *flipped*, so that its other half starts with a filled cell,
and either class of palindromes may become the flat one. At size 6, either class of four words may
also become the one whose words end as they start. Each of those two *roles* has its own table. A
role sees only one of the two bits that pick a word of such a class, so skeletons share tables.
"""

from typing import Any

import numpy as np

from encoders.core.compiled import lowest_bit, part
from encoders.cubesets.kernel.choices import ROW_OWNERS, ROW_VERTICES, ROWS, Mask, fill
from encoders.cubesets.kernel.counts import (
    add_up,
    bits_set,
    in_every_lane,
    load_counts,
    not_zero,
    only_in,
    store_counts,
)
from encoders.cubesets.kernel.flags import (
    ACROSS,
    AROUND,
    CORNERS,
    CORNERS_AT,
    EDGES,
    FLAGS,
    VERTICES,
)
from encoders.cubesets.kernel.masks import any_lane, everywhere, load, store
from encoders.cubesets.kernel.workspace import KEPT_TABLES, SOLID, TOOTHLESS, Work

_FLIPPED_IN = np.array(
    [sum(1 << way for way in range(64) if way >> bit & 1) for bit in range(6)], np.uint64
).view(np.int64)
"""Of the 64 ways to flip six classes, the set of those that flip each."""
_MAKE_FLAT = np.array([[1, 3], [0, 2], [2, 3], [0, 1]])
"""For each palindrome, the ways to flip the two classes that make it start with a filled cell."""


@part
def find_tables(work: Work, batch: Any) -> None:
    """Note each skeleton's table for each role, and make those that are not kept from before."""
    work.wanting = 0
    for role in range(work.roles):
        for skeleton in range(work.skeletons):
            seen = slot = 0
            for edge in range(EDGES):
                look = work.look[role, work.edges[skeleton, edge]]
                seen = seen << 4 | look
                slot ^= look << batch.place[edge]
            slot = role * KEPT_TABLES + (slot & KEPT_TABLES - 1)
            work.table[skeleton, role] = slot
            if work.kept_table[slot] != seen:
                work.kept_table[slot] = seen
                _make_table(work, skeleton, role, slot)
            totals = work.total[slot]
            work.wanting |= (totals[0] | totals[1] | totals[2] != 0) << skeleton


@part
def weigh(work: Work, skeleton: int, side: int, mask: Mask, within: Mask) -> int:
    """The sum of the skeleton's weights over the choices that are in both masks."""
    # A choice has at most 256, and that only with all six classes and no side ever flat. Then every
    # palindrome would lie on a ring of six of its class, which leaves no edge for four classes.
    first = work.weights[side, work.table[skeleton, 0]]
    second = work.weights[side, work.table[skeleton, 1]]
    total = 0
    for row in range(ROWS):
        chosen = load(mask, row) & load(within, row)
        if any_lane(chosen):
            total += add_up(only_in(load_counts(first, row) + load_counts(second, row), chosen))
    return total


@part
def _make_table(work: Work, skeleton: int, role: int, slot: int) -> None:
    """Classes that the skeleton lacks are not flipped; `stands_for` makes up for them."""
    classes = palindromes = 0
    for edge in range(EDGES):
        look = work.look[role, work.edges[skeleton, edge]]
        classes |= 1 << (look >> 1)
        palindromes = palindromes << 4 | (look + 1) * (work.palindromes >> (look >> 1) & 1)
    if work.sound_for != palindromes:
        work.sound_for = palindromes
        _mark_sound_sides(work, skeleton)
    work.stands_for[slot] = work.relabellings_per_way[classes]
    _list_ways(work, skeleton, role, classes & work.flippable)
    for side in range(work.sides):
        work.total[slot, side] = 0
    for row in range(ROWS):
        _count_held(work, row)
        _weigh_row(work, slot, row)


@part
def _mark_sound_sides(work: Work, skeleton: int) -> None:
    """For each palindrome, the choices that leave no side flat if that word becomes all ones."""
    for side in range(work.sides):
        rule = work.rule[side]
        for word in range(4):
            fill(work.sound[side, word], word < 2 * work.flat_classes)
        for flag in range(0, FLAGS, 2):
            word = work.look[0, work.word[flag, skeleton]] - 2 * lowest_bit(work.palindromes)
            if word < 0:
                continue
            sound, near, far = work.sound[side, word], AROUND[flag], AROUND[ACROSS[flag]]
            for row in range(ROWS):
                full = load(work.filled[near[0]], row) & load(work.filled[near[1]], row)
                empty = ~(load(work.filled[far[0]], row) | load(work.filled[far[1]], row))
                flat = full | empty & everywhere(rule != SOLID) | everywhere(rule == TOOTHLESS)
                store(sound, row, load(sound, row) & ~flat)


@part
def _list_ways(work: Work, skeleton: int, role: int, classes: int) -> None:
    """Note which ways to flip these classes hold each corner, and each lane's five corners.

    A set of ways has 16 bits for each of the four ways to flip the palindromes.
    """
    ways, others = 1, 0
    for number in range(len(work.flipped)):
        is_palindrome = work.palindromes >> number & 1
        bit = 4 + number - lowest_bit(work.palindromes) if is_palindrome else others
        work.flipped[number] = _FLIPPED_IN[bit] * (classes >> number & 1)
        ways |= ways << (1 << bit) if classes >> number & 1 else 0
        others += (classes & ~work.palindromes) >> number & 1
    for corner in range(CORNERS):
        work.held[corner] = 0
        for flag in range(2 * corner, 2 * corner + 2):
            look = work.look[role, work.word[flag, skeleton]]
            work.held[corner] |= ways & (work.flipped[look >> 1] ^ -(look & 1))
    work.ways = ways
    for byte in range(8):
        if ways >> 8 * byte & 1:
            held = in_every_lane(0xFF)
            for vertex in range(ROW_VERTICES, VERTICES):
                by_owner = in_every_lane(0)
                for corner in CORNERS_AT[vertex]:
                    owned = load_counts(work.filled_lanes, corner)
                    by_owner += owned & in_every_lane(work.held[corner] >> 8 * byte)
                held &= by_owner
            store_counts(work.held_lanes, byte, held)


@part
def _count_held(work: Work, row: int) -> None:
    """For each way to flip the palindromes, count the flips of the rest with no corner loose."""
    held = work.held[ROW_OWNERS[row, 0]] & work.held[ROW_OWNERS[row, 1]]
    held &= work.held[ROW_OWNERS[row, 2]]
    for flips in range(4):
        count = in_every_lane(0)
        for byte in (2 * flips, 2 * flips + 1):
            if work.ways >> 8 * byte & 1:
                ways = load_counts(work.held_lanes, byte) & in_every_lane(held >> 8 * byte)
                count += bits_set(ways)
        store_counts(work.held_counts, flips, count)


@part
def _weigh_row(work: Work, slot: int, row: int) -> None:
    """The word that becomes all ones is the one of its class that comes to start with a one."""
    counts, valid = work.held_counts, everywhere(0)
    for side in range(work.sides):
        weights = in_every_lane(0)
        for word in range(4):
            one, other = _MAKE_FLAT[word, 0], _MAKE_FLAT[word, 1]
            held = load_counts(counts, one) + load_counts(counts, other)
            weights += only_in(held, load(work.sound[side, word], row))
        store_counts(work.weights[side, slot], row, weights)
        work.total[slot, side] += add_up(weights)
        valid |= not_zero(weights)
    store(work.valid[slot], row, valid)
