"""A 3x3x3 cube as a node of a search that takes steps at both ends of a solution.

A step at the back is a step on the inverse cube: undone, it is the solution's last move so far.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from encoders.core.compiled import kernel, part
from encoders.rubik.model import IDENTITY, POINTS, inverse
from encoders.rubik.pieces import CORNERS, EDGES, PIECES, SIDES
from encoders.rubik.search.axis import FIRSTS, FLIP, SLICE, TERMS, TWIST
from encoders.rubik.search.walk import Bytes, Integers, rules_of
from encoders.rubik.turns import START, TURN_PERMUTATIONS, MoveSet, turn_images, undone
from encoders.symmetry.group import Permutation

FRONT, BACK = range(2)
NODE = np.dtype(
    [
        ("coordinates", np.int64, 3),
        ("steps", np.int32),
        ("parent", np.uint16),
        ("step", np.uint8),
        ("end", np.uint8),
        ("last", np.uint8, 2),
        ("tight", np.uint8),
        ("cube", np.uint8, len(PIECES)),
    ],
    align=True,
)
"""A cube, the last turn at each end, and the `steps` to try at the `end` where it goes on. The
coordinates are as seen from that end, with a lane of each word for each axis. `step` led here."""

_LANE = 16
_CORNERS, _PIECES = len(CORNERS), len(PIECES)
# A cube holds the sticker on each slot's first facelet, by its number among its kind.
_STICKERS = np.array([sum(CORNERS, ())] * len(CORNERS) + [sum(EDGES, ())] * len(EDGES))
_NUMBERS = np.zeros(len(IDENTITY), np.uint8)
_NUMBERS[_STICKERS] = np.arange(_STICKERS.shape[1])
_SOLVED = _NUMBERS[FIRSTS]
_NEARBY_SEQUENCES, _HASH_BITS = 10**6, 22
_HASH_TERMS = np.reshape(
    [pow(37, 99 + n, 2**61 - 1) % (1 << _HASH_BITS) for n in range(_STICKERS.size)], _STICKERS.shape
)


def _turns_of_cubes() -> tuple[Bytes, Bytes]:
    """[end, step, slot]: the slot that its piece comes from, and what each sticker becomes."""
    sources = np.zeros((2, START, _PIECES), np.uint8)
    becomes = np.zeros((*sources.shape, _STICKERS.shape[1]), np.uint8)
    places = {f: (index, at) for index, slot in enumerate(PIECES) for at, f in enumerate(slot)}
    numbers = np.arange(_STICKERS.shape[1])
    for step, turn in enumerate(TURN_PERMUTATIONS):
        for index, slot in enumerate(PIECES):
            sources[FRONT, step, index], twist = places[turn[slot[0]]]
            sides = len(slot)
            becomes[FRONT, step, index] = numbers - numbers % sides + (numbers + twist) % sides
        sources[BACK, step] = range(_PIECES)
        becomes[BACK, step] = _NUMBERS[np.take(inverse(turn), _STICKERS)]
    return sources, becomes


def _terms_of_cubes() -> Integers:
    """[end, coordinate, slot, sticker]: what it adds to the coordinate, a lane for each axis."""
    terms = np.zeros((2, len(TERMS), *_STICKERS.shape), np.int64)
    for axis, side in enumerate(SIDES):
        facelets, stickers = (np.take(inverse(side), f) for f in (FIRSTS[:, None], _STICKERS))
        terms[FRONT] += TERMS[:, facelets, stickers] << _LANE * axis
        terms[BACK] += TERMS[:, stickers, facelets] << _LANE * axis
    return terms


_SOURCES, _BECOMES = _turns_of_cubes()
_TERMS = _terms_of_cubes()


class EndRules(NamedTuple):
    """What a move set allows at both ends, so that each canonical sequence is made just once."""

    followers: Integers
    """[end, last turn]: a bit for each step that may follow."""
    last_after: Integers
    may_meet: NDArray[np.bool_]
    """[last turn at the front, last turn at the back]"""
    radius: int
    nearby: Bytes
    """[hash]: the least distance of a cube that has it, or just more than the radius."""


@cache
def ends_of(move_set: MoveSet) -> EndRules:
    # Through the cube's middle, opposite faces swap and turns reverse, as they do when undone.
    opposite = tuple(POINTS.index((-x, -y, -z)) for x, y, z in POINTS)
    mirror = np.array((*turn_images(opposite), START))
    followers, last_after = rules_of(move_set)
    behind = [sum(1 << int(mirror[step]) for step in move_set.followers[last]) for last in mirror]
    runs = [move_set.canonical(undone((last,))) for last in range(START)] + [()]
    radius = next(n for n in range(START) if move_set.sequence_count(n + 1) > _NEARBY_SEQUENCES)
    ends = EndRules(
        np.array([followers, behind]),
        np.array([last_after, mirror[last_after[np.ix_(mirror, mirror[:-1])]]]),
        np.array([[move_set.is_canonical(run, last) for run in runs] for last in range(START + 1)]),
        radius,
        np.full(1 << _HASH_BITS, radius + 1, np.uint8),
    )
    nodes = np.empty(sum(map(move_set.sequence_count, range(radius))) + 1, NODE)
    begin(nodes[0], ends, IDENTITY, START)
    _mark_nearby(ends, nodes)
    return ends


def begin(node: Any, ends: EndRules, position: Permutation, last: int) -> None:
    node["cube"] = _NUMBERS[np.take(position, FIRSTS)]
    node["end"], node["last"], node["steps"] = FRONT, (last, START), ends.followers[FRONT, last]


@kernel(_nrt=False)
def _mark_nearby(ends: EndRules, nodes: NDArray[Any]) -> None:
    ends.nearby[_hash(nodes[0])] = 0
    start, count = 0, 1
    for distance in range(1, ends.radius + 1):
        parents, start = nodes[start:count], count
        for index in range(len(parents)):
            for step in range(START):
                if ends.followers[FRONT, parents[index].last[FRONT]] >> step & 1:
                    make_child(ends, parents[index], np.uint8(step), nodes[count])
                    bucket = _hash(nodes[count])
                    ends.nearby[bucket] = min(ends.nearby[bucket], distance)
                    count += distance < ends.radius


@part
def _hash(node: Any) -> np.uint64:
    mixed = 0
    for slot in range(_PIECES):
        mixed ^= _HASH_TERMS[slot, node.cube[slot]]
    return np.uint64(mixed)


@part
def may_be_within(ends: EndRules, node: Any, left: int) -> bool:
    """The pruning table cannot tell cubes that half turns have mixed from a solved one."""
    return left > ends.radius or bool(ends.nearby[_hash(node)] <= left)


@part
def make_child(ends: EndRules, parent: Any, step: np.uint8, child: Any) -> None:
    end = parent.end
    child.end, child.step = end, step
    for slot in range(_PIECES):
        child.cube[slot] = _BECOMES[end, step, slot, parent.cube[_SOURCES[end, step, slot]]]
    child.last[FRONT], child.last[BACK] = parent.last[FRONT], parent.last[BACK]
    child.last[end] = ends.last_after[end, parent.last[end], step]


@part
def look_from(node: Any, end: int) -> None:
    node.end = end
    terms, twists, flips, slices = _TERMS[node.end], 0, 0, 0
    for slot in range(_CORNERS):
        twists += terms[TWIST, slot, node.cube[slot]]
    for slot in range(_CORNERS, _PIECES):
        flips += terms[FLIP, slot, node.cube[slot]]
        slices += terms[SLICE, slot, node.cube[slot]]
    node.coordinates[TWIST], node.coordinates[FLIP], node.coordinates[SLICE] = twists, flips, slices


@part
def coordinate_on(node: Any, axis: int, coordinate: int) -> np.uint16:
    return np.uint16(node.coordinates[coordinate] >> _LANE * axis)


@part
def is_solution(ends: EndRules, node: Any) -> bool:
    wrong = 0
    for slot in range(_PIECES):
        wrong += node.cube[slot] != _SOLVED[slot]
    return wrong == 0 and bool(ends.may_meet[node.last[FRONT], node.last[BACK]])
