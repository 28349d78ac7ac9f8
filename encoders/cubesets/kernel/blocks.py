"""The mats whose edge words match.

A *block* is four pieces round a point, given by the flags of their corners there: the side of each
flag fits the other side of the next. A mat is two blocks that share a joint, one at each of its
ends, and between them hold all six pieces. A *half* is a block that starts with that joint. A
*split* is the joint, with the two pieces that go to its first end.
"""

from itertools import combinations

import numpy as np

from encoders.core.compiled import lowest_bit, part
from encoders.cubesets.kernel.flags import AROUND, FLAGS, PIECES, REVERSED, other_flags, piece_of
from encoders.cubesets.kernel.workspace import Work

# The entries of a half: its skeletons; its flags, a byte each; its end of its split; the half
# before it there; and the skeletons of all the halves there so far.
AMONG, FOUR_FLAGS, END, PREVIOUS, AMONG_ANY = range(5)
NO_HALF = 0
# Seen from a flag at the centre: its own corner, the one along its side, the opposite, the fourth.
CENTRE, ALONG, OPPOSITE, BESIDE = range(4)


def _ends() -> tuple[np.ndarray, np.ndarray]:
    """An end of a split is numbered by the sum of a term for the joint and one for the pieces."""
    by_joint = np.zeros((FLAGS, FLAGS), np.uint16)
    joints = [(a, b) for a in range(0, FLAGS, 2) for b in range((a | 7) + 1, FLAGS)]
    for number, (a, b) in enumerate(joints):
        for end, (one, other) in enumerate([(a, b), (REVERSED[a], REVERSED[b])]):
            by_joint[one, other ^ 1] = by_joint[other, one ^ 1] = 12 * number + end
    by_pieces = np.zeros((2, 1 << PIECES, 1 << PIECES), np.uint8)
    for pair in combinations(range(PIECES), 2):
        others = [1 << piece for piece in range(PIECES) if piece not in pair]
        for number, outer in enumerate(combinations(others, 2)):
            inner = (1 << PIECES) - 1 - sum(others)
            by_pieces[0, inner, sum(outer)] = 2 * number
            by_pieces[1, inner, sum(others) - sum(outer)] = 2 * number
    return by_joint, by_pieces


_BY_JOINT, _BY_PIECES = _ends()


@part
def corner_of(flags: int, piece: int, which: int) -> int:
    """Of a half with these four flags; its first two pieces have the joint."""
    return int(AROUND[flags >> 8 * (piece & 3) & 63, which])


@part
def list_splits(work: Work) -> None:
    """Chain the halves at each end of each split, and list the splits that have some at both."""
    for half in range(1, work.halves + 1):
        work.last_half[work.half[half, END]] = NO_HALF
    work.halves = work.splits = 0
    # A block is listed once: from a forward flag of the first of its pieces.
    for first in range(0, FLAGS - 3 * 8, 2):
        _list_blocks(work, first)


@part
def _list_blocks(work: Work, first: int) -> None:
    fit, later = work.fit, -2 << (first | 7)
    seconds = other_flags(work.partners[first]) & later
    while seconds:
        second = lowest_bit(seconds)
        seconds &= seconds - 1
        free = later ^ piece_of(second)
        thirds = other_flags(work.partners[second]) & free
        while thirds:
            third = lowest_bit(thirds)
            thirds &= thirds - 1
            three = fit[first, second ^ 1] & fit[second, third ^ 1] & work.wanting
            fourths = other_flags(work.partners[third]) & work.partners[first ^ 1]
            fourths &= (free ^ piece_of(third)) * (three != 0)
            while fourths:
                fourth = lowest_bit(fourths)
                fourths &= fourths - 1
                among = three & fit[third, fourth ^ 1] & fit[fourth, first ^ 1]
                if among:
                    _add_half(work, among, first, second, third, fourth)
                    _add_half(work, among, second, third, fourth, first)
                    _add_half(work, among, third, fourth, first, second)
                    _add_half(work, among, fourth, first, second, third)


@part
def _add_half(work: Work, among: int, a: int, b: int, c: int, d: int) -> None:
    end = np.int64(_BY_JOINT[a & 63, b & 63])
    inner, outer = 1 << (a >> 3) | 1 << (b >> 3), 1 << (c >> 3) | 1 << (d >> 3)
    end += _BY_PIECES[end & 1, inner & 63, outer & 63]
    work.halves += 1
    half, previous = work.half[work.halves], work.last_half[end]
    half[AMONG], half[FOUR_FLAGS] = among, a | b << 8 | c << 16 | d << 24
    half[END], half[PREVIOUS] = end, previous
    half[AMONG_ANY] = among | work.half[previous, AMONG_ANY]
    work.last_half[end] = work.halves
    work.split[work.splits] = end >> 1
    work.splits += (previous == NO_HALF) & (work.last_half[end ^ 1] != NO_HALF)
