"""Which choices let the six pieces lie flat as a mat.

A *domino* is two flags of different pieces whose words fit: two pieces joined, seen from one end of
the joint. A mat is three upright dominoes side by side. The middle one is its *column*, and a
*split* says which two of the other four pieces go to the left. Given both, the two sides of the
mat do not depend on each other: OR the masks of the dominoes that fit on each, then AND the two.

Most splits have no domino for one of their sides, and are dropped before any mask is made. The
lists are built without branches that depend on the skeleton, which a processor cannot predict:
an entry is always written, and the list grows only if the entry is wanted.
"""

from itertools import combinations

import numpy as np

from encoders.core.compiled import popcount
from encoders.cubesets.kernel.choices import EVERY_FLAG
from encoders.cubesets.kernel.flags import AROUND, FLAGS, PIECES, REVERSED, small
from encoders.cubesets.kernel.masks import Mask, copy_chosen, everywhere, load, step, store
from encoders.cubesets.kernel.workspace import ALPHABET, FILLED, FRAMED, PAIRS, Work

_PAIRS = list(combinations(range(PIECES), 2))
_PAIR = np.zeros((PIECES, 8), np.uint8)
_PAIR[tuple(np.transpose(_PAIRS))] = range(PAIRS)
# For a column's pair, the six pairs of the other pieces; pairs k and 5 - k have none in common.
_OTHERS = small([[k for k, b in enumerate(_PAIRS) if not {*a} & {*b}] for a in _PAIRS])
_REPEATED = small(np.repeat(EVERY_FLAG, 64))

_NO_DOMINO = 0
# The entries of a half: the domino, the column as seen from it, and its side of its split.
_OUTER, _INNER, _SIDE = range(3)
# From a domino's flag: the corner at this end of the joint, at its other end, and away from it.
_NEAR, _FAR, _AWAY = 0, 1, 3


@step
def list_mats(work: Work) -> None:
    _list_columns(work)
    _index_dominoes(work)
    _list_splits(work)
    _list_halves(work)


@step
def _list_columns(work: Work) -> None:
    """One of each joint's four dominoes: the rest give mirror images of the same mats."""
    count = 0
    for flag in range(0, FLAGS - 8, 2):
        partners = work.having[work.word[flag] ^ work.ones] & -1 << (flag | 7) + 1
        copy_chosen(work.column[0], count, _REPEATED, 64 * flag, -1)
        copy_chosen(work.column[1], count, EVERY_FLAG, 0, partners)
        count += popcount(partners)
    work.columns = count


@step
def _index_dominoes(work: Work) -> None:
    """Chain the dominoes that have the same two pieces and show the same two words."""
    for shown in range(ALPHABET**2):
        for pair in range(PAIRS + 1):
            work.first_domino[shown, pair] = _NO_DOMINO
    for column in range(work.columns):
        upper, lower = work.column[0, column], work.column[1, column]
        pair = _PAIR[upper >> 3, lower >> 3]
        _index_domino(work, 4 * column + 1, pair, upper, lower)
        _index_domino(work, 4 * column + 2, pair, REVERSED[upper], REVERSED[lower])
        _index_domino(work, 4 * column + 3, pair, lower, upper)
        _index_domino(work, 4 * column + 4, pair, REVERSED[lower], REVERSED[upper])


@step
def _index_domino(work: Work, domino: int, pair: int, upper: int, lower: int) -> None:
    shown = work.word[upper ^ 1] * ALPHABET + work.word[lower ^ 1]
    work.domino[domino, 0], work.domino[domino, 1] = upper, lower
    work.wanted[domino] = shown ^ work.ones * (ALPHABET + 1)
    work.next_domino[domino] = work.first_domino[shown, pair]
    work.first_domino[shown, pair] = domino


@step
def _list_splits(work: Work) -> None:
    """Start the list of halves with the first domino on each side of each possible split."""
    count = 0
    for column in range(work.columns):
        others = _OTHERS[_PAIR[work.column[0, column] >> 3, work.column[1, column] >> 3]]
        left_end, right_end = 4 * column + 1, 4 * column + 2
        lefts = work.first_domino[work.wanted[left_end]]
        rights = work.first_domino[work.wanted[right_end]]
        for k in range(6):
            left, right = lefts[others[k]], rights[others[5 - k]]
            work.half[count, _OUTER], work.half[count, _INNER] = left, left_end
            work.half[count + 1, _OUTER], work.half[count + 1, _INNER] = right, right_end
            count += 2 * ((left != _NO_DOMINO) & (right != _NO_DOMINO))
    work.splits = count // 2
    for side in range(count):
        work.half[side, _SIDE] = side


@step
def _list_halves(work: Work) -> None:
    """Follow all the chains at once, with the list as its own queue."""
    done, count = 0, 2 * work.splits
    while done < count:
        following = work.next_domino[work.half[done, _OUTER]]
        work.half[count, _OUTER] = following
        work.half[count, _INNER] = work.half[done, _INNER]
        work.half[count, _SIDE] = work.half[done, _SIDE]
        count += following != _NO_DOMINO
        done += 1
    work.halves = count


@step
def fit_mats(work: Work) -> None:
    """Mark the choices of the chunk at hand that fit, under each rule for the rim."""
    with_filled = work.with_filled
    for half in range(work.halves):
        inner, outer = work.half[half, _INNER], work.half[half, _OUTER]
        side = work.half[half, _SIDE]
        a, b = _corner(work, inner, 0, _NEAR), _corner(work, inner, 1, _NEAR)
        c, d = _corner(work, outer, 0, _NEAR), _corner(work, outer, 1, _NEAR)
        centre_once = (a ^ b ^ c ^ d) & ~(a & b | c & d)
        top, top_too = _corner(work, inner, 0, _AWAY), _corner(work, outer, 0, _AWAY)
        foot, foot_too = _corner(work, inner, 1, _AWAY), _corner(work, outer, 1, _AWAY)
        end, end_too = _corner(work, outer, 0, _FAR), _corner(work, outer, 1, _FAR)
        framed = centre_once & ~(top & top_too | foot & foot_too | end & end_too)
        store(work.framed_half, side, load(work.framed_half, side) | framed)
        if with_filled:
            filled = framed & (top | top_too) & (foot | foot_too) & (end | end_too)
            store(work.filled_half, side, load(work.filled_half, side) | filled)
    store(work.fits, FRAMED, _join_halves(work.framed_half, work.splits))
    if with_filled:
        store(work.fits, FILLED, _join_halves(work.filled_half, work.splits))


@step
def _corner(work: Work, domino: int, piece: int, which: int) -> Mask:
    return load(work.filled, AROUND[work.domino[domino, piece], which])


@step
def _join_halves(sides: Mask, splits: int) -> Mask:
    """Where both sides of some split fit. Leaves the masks empty for the next chunk."""
    fits = everywhere(0)
    for split in range(splits):
        fits |= load(sides, 2 * split) & load(sides, 2 * split + 1)
        store(sides, 2 * split, everywhere(0))
        store(sides, 2 * split + 1, everywhere(0))
    return fits
