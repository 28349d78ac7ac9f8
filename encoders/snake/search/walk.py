"""Depth-first search for folds, a cubelet at a time, on a bitboard of the free cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from encoders.core.compiled import kernel, lowest_bit, part, popcount
from encoders.snake.model import WAYS

Integers = NDArray[np.int64]

_WAY_COUNT = len(WAYS)
WORD_BITS = 64
_WORD_SHIFT = 6


class Maze(NamedTuple):
    """What stays the same during a search. A set of ways, cells or symmetries is a bit mask."""

    beside: Integers
    """By cell and way, the next cell; the cell itself at a wall."""
    around: Integers
    """By cell, the bitboard of its neighbours."""
    onward: NDArray[np.uint8]
    """By cubelet, its cell and the way it was entered, the ways on that the joints allow."""
    fixing: Integers
    """By cell, the symmetries that leave it in place."""
    lowering: Integers
    """By cell, the symmetries that take it to an earlier cell."""
    words: tuple[int, ...]
    """The indices of a bitboard's words. numba knows a tuple's length, and unrolls the loops."""


class Deal(NamedTuple):
    """The ways to lay the snake up to `cubelet` go to `parts` searches in turn."""

    cubelet: int
    parts: int
    part: int
    """The one that is ours, from 0."""


class Trail(NamedTuple):
    """Where a search stands, so that it can pause. All but the first four are by cubelet."""

    head: Integers
    """Its one entry is the last cubelet placed, or -1 once the search is over."""
    steps: Integers
    """Its one entry counts the steps taken."""
    dealt: Integers
    """Its one entry counts the ways that have been dealt out."""
    free: Integers
    cell: Integers
    untried: Integers
    """The ways on that are still to try."""
    dead_ends: Integers
    """The ways to free cells that have just one other free neighbour."""
    tail_known: Integers
    """1 if a dead end has been passed by, so that the snake must end there."""
    tied: Integers
    """The symmetries that move no cubelet so far."""


@kernel(_nrt=False)
def advance(maze: Maze, deal: Deal, trail: Trail, folds: NDArray[np.uint8], steps: int) -> int:
    """Search on until the steps are spent or `folds` is full. Returns the number of folds."""
    head, last, found = trail.head[0], len(trail.cell) - 1, 0
    taken = 0
    while head >= 0 and taken < steps and found < len(folds):
        taken += 1
        untried = trail.untried[head]
        if untried == 0:
            _flip(maze, trail, trail.cell[head])
            head -= 1
            continue
        way = lowest_bit(untried)
        trail.untried[head] = untried & (untried - 1)
        cell = maze.beside[trail.cell[head], way]
        if trail.tied[head] & maze.lowering[cell]:
            continue
        if head + 1 == deal.cubelet and not _is_ours(deal, trail):
            continue
        trail.cell[head + 1] = cell
        if head + 1 == last:
            for i in range(last + 1):
                folds[found, i] = trail.cell[i]
            found += 1
        else:
            head += 1
            _place(maze, trail, head, way)
    trail.head[0] = head
    trail.steps[0] += taken
    return found


@part
def _is_ours(deal: Deal, trail: Trail) -> bool:
    trail.dealt[0] += 1
    return bool(trail.dealt[0] % deal.parts == deal.part)


@part
def _place(maze: Maze, trail: Trail, i: int, way: int) -> None:
    """Put cubelet i in its cell, which it enters going `way`, and work out where it may lead."""
    cell, remaining = trail.cell[i], len(trail.cell) - 1 - i
    _flip(maze, trail, cell)
    trail.tied[i] = trail.tied[i - 1] & maze.fixing[cell]
    trail.tail_known[i] = trail.tail_known[i - 1] | (trail.dead_ends[i - 1] & ~(1 << way) != 0)
    free, dead_ends, cut_off = _look_around(maze, trail, cell)
    # A dead end that is passed by must take the tail, which needs the right colour.
    may_pass_by = remaining & 1 & ~trail.tail_known[i]
    surplus = popcount(dead_ends) - may_pass_by
    ways = dead_ends if surplus == 1 else free
    if surplus > 1 or (cut_off and remaining > 1):
        ways = 0
    trail.dead_ends[i] = dead_ends
    trail.untried[i] = ways & maze.onward[i, cell, way]


@part
def _look_around(maze: Maze, trail: Trail, cell: int) -> tuple[int, int, int]:
    """The ways to free cells; to those with at most one free neighbour; to those with none."""
    free = dead_ends = cut_off = 0
    for way in range(_WAY_COUNT):
        near = maze.beside[cell, way]
        exits = 0
        for word in range(len(maze.words)):
            exits += popcount(maze.around[near, word] & trail.free[word])
        free |= (trail.free[_word(maze, near)] >> (near & WORD_BITS - 1) & 1) << way
        dead_ends |= (exits <= 1) << way
        cut_off |= (exits == 0) << way
    return free, dead_ends & free, cut_off & free


@part
def _flip(maze: Maze, trail: Trail, cell: int) -> None:
    trail.free[_word(maze, cell)] ^= 1 << (cell & WORD_BITS - 1)


@part
def _word(maze: Maze, cell: int) -> int:
    return cell >> _WORD_SHIFT if len(maze.words) > 1 else 0
