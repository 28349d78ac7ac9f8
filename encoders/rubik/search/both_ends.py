"""Compiled search for the sequences of one length that solve a whole cube.

The pruning table is read on three axes, of the cube and of its inverse. If an axis needs just as
many steps as are left, it is *tight*: the solution cannot end with a turn of that axis, for such a
turn does nothing for it. Each node goes on at the end that has fewer steps to try. The method is
that of Tomas Rokicki's nxopt.

Nearly every look-up misses the processor's caches. So nodes are expanded in batches, and a batch's
entries are fetched in one bare loop, where the misses overlap.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from encoders.core.compiled import kernel, lowest_bit, part, popcount
from encoders.rubik.pieces import SIDES
from encoders.rubik.search.axis import FLIP, NO_TURN, SLICE, TWIST
from encoders.rubik.search.nodes import (
    FRONT,
    EndRules,
    coordinate_on,
    is_solution,
    look_from,
    make_child,
    may_be_within,
)
from encoders.rubik.search.pruning import Pruning, distance_in, entry_of, word_of
from encoders.rubik.search.walk import EXHAUSTED, FOUND, PAUSED, Integers
from encoders.rubik.turns import axis_of, turn_images

BATCH = 2048

_AXES = len(SIDES)
_ALL_TIGHT = (1 << _AXES) - 1
# A candidate is a node, a step from it and the axes found tight so far, in one word.
_STEP_SHIFT, _NODE_SHIFT = _AXES, 8
_SEEN_AS = np.array([(*turn_images(side), NO_TURN) for side in SIDES], np.uint8)


def _steps_off(tight: int) -> int:
    """A bit for each step that turns no tight axis."""
    views = [_SEEN_AS[axis] for axis in range(_AXES) if tight >> axis & 1]
    return sum(1 << step for step in range(NO_TURN) if all(axis_of(seen[step]) for seen in views))


_STEPS_OFF = np.array([_steps_off(tight) for tight in range(_ALL_TIGHT + 1)])


class Tree(NamedTuple):
    """A search in progress: a batch of nodes for each number of steps left, and room to work."""

    nodes: NDArray[Any]
    counts: Integers
    expanded: Integers
    """[steps left]: how many of those nodes are done with."""
    candidates: Integers
    entries: Integers
    words: Integers
    """[candidate]: the word of the table that holds its entry."""


@kernel(_nrt=False, nogil=True)
def grow(table: Pruning, ends: EndRules, tree: Tree, batches: int) -> int:
    """Go on until the last node expanded with no steps left is solved, or for so many batches."""
    root, left = len(tree.nodes) - 1, 0
    look_from(tree.nodes[root, 0], FRONT)
    while left <= root:
        if tree.expanded[left] == tree.counts[left]:
            left += 1
        elif left == 0:
            tree.expanded[0] += 1
            if is_solution(ends, tree.nodes[0, tree.expanded[0] - 1]):
                return FOUND
        elif batches == 0:
            return PAUSED
        else:
            _expand(table, ends, tree, left)
            left, batches = left - 1, batches - 1
    return EXHAUSTED


@part
def _expand(table: Pruning, ends: EndRules, tree: Tree, left: int) -> None:
    """Replace the nodes below with the children of the next few here."""
    parents, children, candidates = tree.nodes[left], tree.nodes[left - 1], tree.candidates
    count = 0
    for index in range(_sift(table, tree, parents, _list_steps(tree, left), left - 1)):
        candidate, child = candidates[index], children[np.uint64(count)]
        child.parent, child.tight, child.steps = candidate >> _NODE_SHIFT, candidate & _ALL_TIGHT, 0
        make_child(ends, parents[child.parent], _step_of(candidate), child)
        if may_be_within(ends, child, left - 1):
            look_from(child, 1 - child.end)
            candidates[np.uint64(count)] = count << _NODE_SHIFT | NO_TURN << _STEP_SHIFT
            count += 1
    tree.counts[left - 1], tree.expanded[left - 1] = count, 0
    for index in range(_sift(table, tree, children, count, left - 1)):
        child = children[np.uint64(candidates[index] >> _NODE_SHIFT)]
        _choose_end(ends, child, candidates[index] & _ALL_TIGHT)


@part
def _list_steps(tree: Tree, left: int) -> int:
    node, count = tree.expanded[left], 0
    while node < tree.counts[left] and count <= BATCH - NO_TURN:
        steps = np.int64(tree.nodes[left, node].steps)
        while steps:
            candidate = node << _NODE_SHIFT | lowest_bit(steps) << _STEP_SHIFT
            tree.candidates[np.uint64(count)] = candidate
            steps &= steps - 1
            count += 1
        node += 1
    tree.expanded[left] = node
    return count


@part
def _step_of(candidate: int) -> np.uint8:
    return np.uint8((candidate & (1 << _NODE_SHIFT) - 1) >> _STEP_SHIFT)


@part
def _sift(table: Pruning, tree: Tree, nodes: NDArray[Any], count: int, left: int) -> int:
    """Keep the candidates that `left` more steps may solve, and return how many there are."""
    candidates, entries, turns = tree.candidates, tree.entries, table.axis
    for axis in range(_AXES):
        for index in range(count):
            node = nodes[np.uint64(candidates[index] >> _NODE_SHIFT)]
            turn = _SEEN_AS[axis, _step_of(candidates[index])]
            entries[index] = entry_of(
                turns,
                turns.twist_turned[coordinate_on(node, axis, TWIST), turn],
                turns.flip_turned[coordinate_on(node, axis, FLIP), turn],
                turns.slice_turned[coordinate_on(node, axis, SLICE), turn],
            )
        for index in range(count):
            tree.words[index] = table.words[word_of(table, entries[index])]
        kept, tight_at = 0, left if left else -1
        for index in range(count):
            distance = distance_in(table, tree.words[index], entries[index])
            # A product in place of the shift would be compiled to a branch that is hard to guess.
            candidate = candidates[index] | (distance == tight_at) << axis
            candidates[np.uint64(kept)] = candidate
            kept += (distance <= left) & (candidate & _ALL_TIGHT != _ALL_TIGHT)
        count = kept
    return count


@part
def _choose_end(ends: EndRules, node: Any, tight: int) -> None:
    """An axis that is tight from one end is closed to the next step at the other."""
    end, other = node.end, np.uint8(1 - node.end)
    node.steps = here = ends.followers[end, node.last[end]] & _STEPS_OFF[node.tight]
    there = ends.followers[other, node.last[other]] & _STEPS_OFF[tight]
    if popcount(there) < popcount(here):
        node.steps = there
        look_from(node, 1 - end)
