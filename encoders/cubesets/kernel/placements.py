"""The other ways to make a cube of a skeleton's pieces, and the pieces that look alike.

A placement is six flags: 0 for the top; for each wall, the flag that lies against one of the top's
forward flags; and for the floor, the flag below the first wall's.
"""

from typing import Any

import numpy as np

from encoders.core.compiled import lowest_bit, part
from encoders.cubesets.kernel.flags import (
    ACROSS,
    ALL_FLAGS,
    FIRST_PIECE,
    FLAGS,
    REVERSED,
    other_flags,
    piece_of,
)
from encoders.cubesets.kernel.workspace import Work

_FAR_EDGE = REVERSED ^ 1
"""From a wall's flag, the flag that points down its far edge; `flag ^ 1` is the near edge."""
_FOOT = REVERSED[np.arange(FLAGS) ^ 1].astype(np.int64) ^ 1
"""The flag along its foot, in the same direction."""
AS_IT_STANDS = [0, *map(int, ACROSS[0:8:2]), int(ACROSS[_FOOT[ACROSS[0]]])]
_ACROSS = ACROSS.astype(np.int64)
_LOW_HALVES = 0x0F0F0F0F0F0F

# The entries of a placement, or of a pair of twins: its skeletons, and its flags, a byte each.
AMONG, WHICH = range(2)


@part
def list_placements(work: Work) -> None:
    """Every placement whose edge words match, the one that moves nothing among them."""
    fit, partners = work.fit, work.partners
    work.placements = 0
    firsts = partners[0] & ~FIRST_PIECE
    while firsts:
        first = lowest_bit(firsts)
        firsts &= firsts - 1
        free = ALL_FLAGS ^ FIRST_PIECE ^ piece_of(first)
        seconds = _walls_after(work, 2, first) & free
        while seconds:
            second = lowest_bit(seconds)
            seconds &= seconds - 1
            among = fit[0, first] & _wall_fits(work, 2, first, second)
            if among:
                _add_two_walls(work, first, second, free ^ piece_of(second), among)


@part
def _walls_after(work: Work, top: int, previous: int) -> int:
    flags: int = work.partners[top] & other_flags(work.partners[_FAR_EDGE[previous]])
    return flags


@part
def _wall_fits(work: Work, top: int, previous: int, wall: int) -> int:
    among: int = work.fit[top, wall] & work.fit[_FAR_EDGE[previous], wall ^ 1]
    return among


@part
def _add_two_walls(work: Work, first: int, second: int, free: int, two: int) -> None:
    thirds = _walls_after(work, 4, second) & free
    while thirds:
        third = lowest_bit(thirds)
        thirds &= thirds - 1
        three = two & _wall_fits(work, 4, second, third)
        fourths = _walls_after(work, 6, third) & (free ^ piece_of(third)) * (three != 0)
        while fourths:
            fourth = lowest_bit(fourths)
            fourths &= fourths - 1
            if work.partners[_FAR_EDGE[fourth]] >> (first ^ 1) & 1:
                four = three & _wall_fits(work, 6, third, fourth)
                four &= work.fit[_FAR_EDGE[fourth], first ^ 1]
                walls = first << 8 | second << 16 | third << 24 | fourth << 32
                # Seen from the floor's flag, the second and fourth walls run backwards.
                feet = (_FOOT[first], fourth ^ 4, _FOOT[third], second ^ 4)
                floors = _fitting_all(work, feet) & (free ^ piece_of(third) ^ piece_of(fourth))
                while floors:
                    floor = lowest_bit(floors)
                    floors &= floors - 1
                    among = four & _fits_all(work, feet, floor)
                    work.placement[work.placements, AMONG] = among
                    work.placement[work.placements, WHICH] = walls | floor << 40
                    work.placements += among != 0


@part
def _fitting_all(work: Work, sides: Any) -> int:
    """The flags f such that f, f ^ 1, f ^ 4 and f ^ 5 may fit these four."""
    near = work.partners[sides[0]] & other_flags(work.partners[sides[1]])
    far = work.partners[sides[2]] & other_flags(work.partners[sides[3]])
    flags: int = near & ((far & _LOW_HALVES) << 4 | far >> 4 & _LOW_HALVES)
    return flags


@part
def _fits_all(work: Work, sides: Any, flag: int) -> int:
    among: int = work.fit[sides[0], flag] & work.fit[sides[1], flag ^ 1]
    return among & int(work.fit[sides[2], flag ^ 4] & work.fit[sides[3], flag ^ 5])


@part
def list_twins(work: Work) -> None:
    """Pair each piece with its look-alikes, corners aside: itself turned, or a later piece."""
    work.twins = 0
    for flag in range(0, FLAGS, 8):
        sides = (_ACROSS[flag], _ACROSS[flag ^ 1], _ACROSS[flag ^ 4], _ACROSS[flag ^ 5])
        twins = _fitting_all(work, sides) & -2 << flag
        while twins:
            twin = lowest_bit(twins)
            twins &= twins - 1
            among = _fits_all(work, sides, twin)
            work.twin[work.twins, AMONG], work.twin[work.twins, WHICH] = among, flag | twin << 8
            work.twins += among != 0
