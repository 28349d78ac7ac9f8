"""Compiled depth-first search over canonical sequences, pruned by distance tables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from encoders.core.compiled import kernel

UNREACHED = 255
NO_STEP = -1
FOUND, EXHAUSTED, PAUSED = range(3)
# The columns of Guide.layout, and the entries of Walk.counters.
FIRST_ROW, SECOND_ROW, WIDTH, OFFSET = range(4)
DEPTH, LENGTH, FUEL = range(3)

Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]


class Guide(NamedTuple):
    """Lower bounds on the steps still needed. Each bound is a table over two coordinates."""

    turned: NDArray[np.uint16]
    """[row of a coordinate + value, turn]: the value after the turn."""
    distances: Bytes
    layout: Integers
    """[bound]: the rows of its two coordinates, and the width and offset of its table."""
    seen_as: Integers
    """[bound, turn]: the turn as the bound sees it, for it may look at the cube from a side."""
    choices: Integers
    """[last turn, choice]: the steps that may follow, and then NO_STEP."""
    last_after: Integers
    """[last turn, step]: the last turn after that step."""


class Walk(NamedTuple):
    """A search in progress. All but the counters are indexed by depth first."""

    steps: Integers
    next_choice: Integers
    last: Integers
    values: Integers
    """[depth, bound, 0 or 1]: the two coordinates."""
    counters: Integers


# Kernels that allocate nothing need no reference counts, which cost more than the work.
@kernel(_nrt=False)
def _distance(guide: Guide, bound: int, first: int, second: int) -> int:
    index = guide.layout[bound, OFFSET] + first * guide.layout[bound, WIDTH] + second
    return np.int64(guide.distances[np.uint64(index)])  # type: ignore[return-value]


@kernel(_nrt=False)
def _turned(guide: Guide, row: int, turn: int) -> int:
    return np.int64(guide.turned[np.uint64(row), np.uint64(turn)])  # type: ignore[return-value]


@kernel(_nrt=False, forceinline=True)
def _stays_in_reach(guide: Guide, walk: Walk, depth: int, step: int, steps_left: int) -> bool:
    """Take the step, one bound at a time, until a bound shows that the goal is too far."""
    for bound in range(len(guide.layout)):
        turn = guide.seen_as[bound, step]
        first = _turned(guide, guide.layout[bound, FIRST_ROW] + walk.values[depth, bound, 0], turn)
        second = _turned(
            guide, guide.layout[bound, SECOND_ROW] + walk.values[depth, bound, 1], turn
        )
        if _distance(guide, bound, first, second) > steps_left:
            return False
        walk.values[depth + 1, bound, 0] = first
        walk.values[depth + 1, bound, 1] = second
    return True


@kernel(_nrt=False)
def advance(guide: Guide, walk: Walk) -> int:
    """Go on to the next sequence that brings every bound to 0, or until the fuel is spent."""
    depth, length, fuel = walk.counters[DEPTH], walk.counters[LENGTH], walk.counters[FUEL]
    while 0 <= depth < length and fuel > 0:
        step = guide.choices[walk.last[depth], walk.next_choice[depth]]
        walk.next_choice[depth] += 1
        fuel -= 1
        if step == NO_STEP:
            depth -= 1
        elif _stays_in_reach(guide, walk, depth, step, length - depth - 1):
            walk.steps[depth] = step
            walk.last[depth + 1] = guide.last_after[walk.last[depth], step]
            depth += 1
            walk.next_choice[depth] = 0
    walk.counters[FUEL] = fuel
    walk.counters[DEPTH] = depth - (depth == length)
    return FOUND if depth == length else EXHAUSTED if depth < 0 else PAUSED


class SecondPhase(NamedTuple):
    """What finishes a first phase."""

    guide: Guide
    walk: Walk
    origin: Integers
    """[bound, 0 or 1]: this phase's coordinates before the first phase."""
    is_own_turn: NDArray[np.bool_]
    longest: int


@kernel(_nrt=False)
def advance_both(guide: Guide, walk: Walk, second: SecondPhase) -> int:
    """Go on to the next first phase that a second phase finishes; both walks then hold steps."""
    length = walk.counters[LENGTH]
    while True:
        status = advance(guide, walk)
        if status != FOUND:
            return status
        # A first phase that ends in a turn of the second was tried when it was shorter.
        if length > 0 and second.is_own_turn[walk.steps[length - 1]]:
            continue
        if _finishes(second, walk):
            return FOUND


@kernel(_nrt=False)
def _finishes(second: SecondPhase, first: Walk) -> bool:
    guide, walk, taken = second.guide, second.walk, first.counters[LENGTH]
    shortest = 0
    for bound in range(len(guide.layout)):
        for side in range(2):
            value = second.origin[bound, side]
            for depth in range(taken):
                value = _turned(guide, guide.layout[bound, side] + value, first.steps[depth])
            walk.values[0, bound, side] = value
        distance = _distance(guide, bound, walk.values[0, bound, 0], walk.values[0, bound, 1])
        if distance > second.longest:
            return False
        shortest = max(shortest, distance)
    walk.last[0] = first.last[taken]
    for length in range(shortest, second.longest + 1):
        walk.next_choice[0] = walk.counters[DEPTH] = 0
        walk.counters[LENGTH], walk.counters[FUEL] = length, 1 << 62
        if advance(guide, walk) == FOUND:
            return True
        first.counters[FUEL] -= (1 << 62) - walk.counters[FUEL]
    return False


class Table(NamedTuple):
    """A distance table being filled, and its two coordinates' values after each step."""

    distances: Bytes
    rows_turned: NDArray[np.uint16]
    columns_turned: NDArray[np.uint16]


@kernel(_nrt=False)
def spread(table: Table, distance: int, backwards: bool, first_row: int, end_row: int) -> int:
    """Give `distance + 1` to unreached neighbours of entries at `distance`; returns how many.

    Backwards, each unreached entry looks for such a neighbour: quicker once few are left.
    """
    distances, filled = table.distances, 0
    for row in range(first_row, end_row):
        for column in range(distances.shape[1]):
            if distances[row, column] != (UNREACHED if backwards else distance):
                continue
            for step in range(table.rows_turned.shape[1]):
                to_row, to_column = table.rows_turned[row, step], table.columns_turned[column, step]
                if backwards and distances[to_row, to_column] == distance:
                    distances[row, column] = distance + 1
                    filled += 1
                    break
                if not backwards and distances[to_row, to_column] == UNREACHED:
                    distances[to_row, to_column] = distance + 1
                    filled += 1
    return filled
