"""Compiled breadth-first search from the solved cube, keeping one position of each class."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from encoders.core.budget import Budget
from encoders.core.compiled import kernel, part
from encoders.core.errors import CheckFailed
from encoders.core.progress import progress
from encoders.rubik.model import FACELETS, IDENTITY, ROTATIONS, inverse
from encoders.rubik.pieces import AROUND, PIECES, pieces_of
from encoders.rubik.turns import TURN_PERMUTATIONS, MoveSet
from encoders.symmetry.group import Permutation

Facelets = NDArray[np.uint8]
Keys = NDArray[np.int64]

# A position's key is the sticker on each slot's first facelet: two words of ten stickers.
# A 2x2x2 cube fills them by repeating its corners.
_PER_WORD = len(PIECES) // 2
_BITS = 6
_CLOCKWISE = np.array([(AROUND[facelet] * 2)[1] for facelet in FACELETS], np.uint8)
_ABOVE_ANY_WORD = 1 << _BITS * _PER_WORD
_MIXERS = 0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F
_CLASSES_PER_SLICE = 10_000
_CLASSES, _POSITIONS = range(2)


class _Census(NamedTuple):
    turns: Facelets
    firsts: Facelets
    looks_at: Facelets
    """[symmetry, word, slot]: the facelet that the symmetry shows on the slot's first facelet."""
    landmarks: Facelets
    """[symmetry]: the facelet that it shows on one that no step moves."""
    renames: Facelets
    """[symmetry, sticker on its landmark, sticker]: the renaming that keeps the landmark solved."""
    keys: Keys
    """The least key of each class, in the order found."""
    buckets: NDArray[np.int32]
    """A hash table of 1 + an index into the keys; 0 is empty."""
    totals: NDArray[np.int64]
    parent: Facelets
    child: Facelets


def layers(move_set: MoveSet, capacity: int, budget: Budget) -> Iterator[tuple[int, Keys]]:
    """The number of positions, and a key for each class, at distance 0, 1, 2 and so on."""
    symmetries, landmark = move_set.position_symmetries, move_set.still[0]
    firsts = np.resize([slot[0] for slot in pieces_of(move_set.grid)], (2, _PER_WORD))
    room = capacity + _CLASSES_PER_SLICE * len(move_set.steps)
    census = _Census(
        turns=np.array([TURN_PERMUTATIONS[step] for step in move_set.steps], np.uint8),
        firsts=firsts.astype(np.uint8),
        looks_at=np.array(symmetries, np.uint8).take(firsts, axis=1),
        landmarks=np.array([symmetry[landmark] for symmetry in symmetries], np.uint8),
        renames=_renames(symmetries, landmark),
        keys=np.empty((room, 2), np.int64),
        buckets=np.zeros(1 << (room * 3 // 2).bit_length(), np.int32),
        totals=np.zeros(2, np.int64),
        parent=np.array(IDENTITY, np.uint8),
        child=np.array(IDENTITY, np.uint8),
    )
    _count_child(census)
    start = nearer = 0
    while True:
        end, positions = census.totals.tolist()
        yield positions - nearer, census.keys[start:end]
        with progress("Counting", "classes", end - start) as bar:
            for first in range(start, end, _CLASSES_PER_SLICE):
                budget.check()
                if census.totals[_CLASSES] > capacity:
                    raise CheckFailed(f"the census outgrew its room for {capacity:,} classes")
                _expand(census, first, min(first + _CLASSES_PER_SLICE, end))
                bar.update(_CLASSES_PER_SLICE)
        start, nearer = end, positions


def _renames(symmetries: Sequence[Permutation], landmark: int) -> Facelets:
    """A 2x2x2 cube may show any sticker there, and its colours then change by another symmetry."""
    renames = np.zeros((len(symmetries), len(FACELETS), len(FACELETS)), np.uint8)
    for is_rotation in (True, False):
        alike = [n for n, s in enumerate(symmetries) if (s in ROTATIONS) == is_rotation]
        for symmetry in map(symmetries.__getitem__, alike):
            renames[alike, symmetry[landmark]] = inverse(symmetry)
    for number, symmetry in enumerate(symmetries):
        renames[number, symmetry[landmark]] = inverse(symmetry)
    return renames


@kernel(_nrt=False)
def _expand(census: _Census, first: int, end: int) -> None:
    for index in range(first, end):
        _unpack(census, index)
        for turn in range(len(census.turns)):
            for facelet in range(len(census.child)):
                census.child[facelet] = census.parent[census.turns[turn, facelet]]
            _count_child(census)


@part
def _unpack(census: _Census, index: int) -> None:
    for word in range(2):
        for slot in range(_PER_WORD):
            facelet = census.firsts[word, slot]
            sticker = census.keys[index, word] >> _BITS * (_PER_WORD - 1 - slot) & (1 << _BITS) - 1
            for _ in range(3):
                census.parent[facelet] = sticker
                facelet, sticker = _CLOCKWISE[facelet], _CLOCKWISE[sticker]


@part
def _word(census: _Census, symmetry: int, word: int) -> int:
    packed, renames = 0, census.renames[symmetry, census.child[census.landmarks[symmetry]]]
    for slot in range(_PER_WORD):
        sticker = census.child[census.looks_at[symmetry, word, slot]]
        packed = packed << _BITS | renames[sticker]
    return packed


@kernel(_nrt=False)
def _count_child(census: _Census) -> None:
    """Its class has as many members as there are symmetries, over those that give the least key."""
    high = low = _ABOVE_ANY_WORD
    ties = 0
    for symmetry in range(len(census.renames)):
        first = _word(census, symmetry, 0)
        if first <= high:
            second = _word(census, symmetry, 1)
            if first < high or second < low:
                high, low, ties = first, second, 0
            ties += second == low
    if _is_new(census, high, low):
        census.totals[_POSITIONS] += len(census.renames) // ties


@part
def _is_new(census: _Census, high: int, low: int) -> bool:
    mask = len(census.buckets) - 1
    mixed = high * _MIXERS[0] + low
    bucket = (mixed ^ mixed >> 29) * _MIXERS[1] >> 32 & mask
    while census.buckets[bucket]:
        index = census.buckets[bucket] - 1
        if census.keys[index, 0] == high and census.keys[index, 1] == low:
            return False
        bucket = bucket + 1 & mask
    index = census.totals[_CLASSES]
    census.keys[index, 0], census.keys[index, 1] = high, low
    census.buckets[bucket] = census.totals[_CLASSES] = index + 1
    return True
