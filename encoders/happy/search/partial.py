"""Counting the partial assemblies that `encoders.happy.difficulty` defines."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from encoders.core.budget import Budget
from encoders.core.compiled import kernel, lowest_bit, part, popcount
from encoders.core.polycube import Cell
from encoders.happy.board import Board
from encoders.happy.model import Pile
from encoders.happy.search.tables import bitsets
from encoders.symmetry.group import SYMMETRIES, Symmetry

Integers = NDArray[np.int64]
Bitsets = NDArray[np.uint64]

_NONE = -1
_WORD = 64
_WORDS_PER_SLICE = 2_000_000
_UP = (0, 0, 1)


def assemblies(board: Board, pile: Pile, budget: Budget) -> list[int]:
    """The ways to fill the first slot, the first two, and so on; the last is the raw count."""
    *_, met = running_totals(board, pile, budget)
    return met


def running_totals(board: Board, pile: Pile, budget: Budget) -> Iterator[list[int]]:
    steps, poses = _steps(board, pile.no_flip), _poses(pile)
    length, words = len(steps.due), poses.of_stock.shape[1]
    state = State(
        step=np.zeros(1, np.int64),
        pose_at=np.full(length, _NONE),
        pattern_at=np.zeros(length, np.int64),
        untried=np.zeros((length, words), uint64),
        copies_left=np.array([stock.copies for stock in pile.stocks]),
        in_stock=np.bitwise_or.reduce(poses.of_stock),
        met=np.zeros(length, np.int64),
    )
    while state.step[0] != _NONE:
        budget.check()
        _resume(steps, poses, state, _WORDS_PER_SLICE // words)
        yield state.met.tolist()


def building_order(board: Board, no_flip: bool) -> list[int]:
    """Next comes the slot with the most filled neighbours; of those, the nearest to the first.

    Other ties go by the slots' places when the board is held in a standard way, so it does not
    matter which way round a shape or a frame was drawn.
    """
    motions = [
        motion
        for motion in SYMMETRIES
        if not no_flip or not (motion.is_mirror or (board.is_flat and motion.apply(_UP) != _UP))
    ]
    views = (_view(board, motion) for motion in motions)
    place, _ = min(views, key=lambda view: (sorted(view[0]), sorted(view[1])))
    return board.snuggest_first(
        sorted(range(len(place)), key=lambda s: (sum(x * x for x in place[s]), place[s]))
    )


def _view(board: Board, motion: Symmetry) -> tuple[list[Cell], list[Cell]]:
    """The slots' middles and the blocked cells after a motion, measured from the least middle."""
    # A middle lies between cells if the size is even, so all coordinates are doubled.
    last = board.size - 1
    moved = [motion.apply(slot.cell((last, last), 2 * last + 1)) for slot in board.slots]
    left, back, bottom = min(moved)
    moved += (motion.apply((2 * x, 2 * y, 2 * z)) for x, y, z in board.blocked)
    shifted = [(x - left, y - back, z - bottom) for x, y, z in moved]
    return shifted[: len(board.slots)], shifted[len(board.slots) :]


class Steps(NamedTuple):
    blocked: Integers  # [step]: the bits of its slot that the frame fills
    due: Integers  # [step]: the bits on required cells that no later slot reaches
    shared: Integers  # [row]: a bit, an earlier step, and that step's bit on the same cell
    first_shared: Integers  # [step]: where its rows of `shared` begin


class Poses(NamedTuple):
    """A set of poses is an array of words. A quarter of a pattern is a corner and the next side."""

    stock: Integers  # [pose]
    pattern: Integers  # [pose]
    quarter_bits: int
    of_stock: Bitsets  # [stock]
    with_all: Bitsets  # [quarter, bits]: the poses that have all these bits there
    with_none: Bitsets  # [quarter, bits]


class State(NamedTuple):
    step: Integers  # one number; _NONE when the count is over
    pose_at: Integers  # [step], or _NONE
    pattern_at: Integers  # [step]
    untried: Bitsets  # [step]
    copies_left: Integers  # [stock]
    in_stock: Bitsets
    met: Integers  # [step]: the assemblies so far that end with this step


@lru_cache(maxsize=32)
def _steps(board: Board, no_flip: bool) -> Steps:
    order = building_order(board, no_flip)
    reached: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
    shared, first_shared = [], [0]
    for step, slot in enumerate(order):
        for bit, cell in enumerate(board.borders[slot]):
            shared += [(bit, *earlier) for earlier in reached[cell]]
            reached[cell].append((step, bit))
        first_shared.append(len(shared))
    due = np.zeros(len(order), np.int64)
    for step, bit in (reached[cell][-1] for cell in board.required):
        due[step] |= 1 << bit
    blocked = np.array(board.patterns_of(board.blocked))[order]
    return Steps(blocked, due, np.array(shared), np.array(first_shared))


def _poses(pile: Pile) -> Poses:
    stock, pattern = np.array(list(zip(*pile.poses, strict=True)))
    quarter_bits = pile.size - 1
    bits = np.arange(1 << quarter_bits)[:, None]
    common = pattern >> quarter_bits * np.arange(4)[:, None, None] & bits
    of_stock = bitsets(stock == np.arange(len(pile.stocks))[:, None])
    return Poses(
        stock, pattern, quarter_bits, of_stock, bitsets(common == bits), bitsets(common == 0)
    )


@kernel(_nrt=False)
def _resume(steps: Steps, poses: Poses, state: State, turns: int) -> None:
    """Count on, depth first, until the turns are spent or nothing is left."""
    step = state.step[0]
    while step != _NONE and turns > 0:
        turns -= 1
        if state.pose_at[step] == _NONE:
            state.met[step] += _find_fitting(steps, poses, state, step)
        else:
            _restock(poses, state, state.pose_at[step], 1)
        pose = _take_untried(state, step) if step + 1 < len(state.met) else _NONE
        state.pose_at[step] = pose
        if pose == _NONE:
            step -= 1
        else:
            state.pattern_at[step] = poses.pattern[pose]
            _restock(poses, state, pose, -1)
            step += 1
    state.step[0] = step


@part
def _find_fitting(steps: Steps, poses: Poses, state: State, step: int) -> int:
    """Put the poses that fit the step's slot among the untried, and count them."""
    taken = steps.blocked[step]
    # Unsigned indices spare numba the test for negative ones.
    for row in range(uint64(steps.first_shared[step]), uint64(steps.first_shared[step + 1])):
        earlier = state.pattern_at[uint64(steps.shared[row, 1])]
        taken |= (earlier >> steps.shared[row, 2] & 1) << steps.shared[row, 0]
    gaps = steps.due[step] & ~taken
    fitting, mask = 0, (1 << poses.quarter_bits) - 1
    for word in range(len(state.in_stock)):
        bits = state.in_stock[word]
        for quarter in range(4):
            shift = quarter * poses.quarter_bits
            bits &= poses.with_none[quarter, uint64(taken >> shift & mask), word]
            bits &= poses.with_all[quarter, uint64(gaps >> shift & mask), word]
        state.untried[step, word] = bits
        fitting += popcount(bits)
    return fitting


@part
def _take_untried(state: State, step: int) -> int:
    for word in range(len(state.in_stock)):
        bits = state.untried[step, word]
        if bits:
            state.untried[step, word] = bits & bits - uint64(1)
            return word * _WORD + lowest_bit(bits)
    return _NONE


@part
def _restock(poses: Poses, state: State, pose: int, copies: int) -> None:
    stock = poses.stock[pose]
    state.copies_left[stock] += copies
    for word in range(len(state.in_stock)):
        state.in_stock[word] |= poses.of_stock[stock, word]
        if state.copies_left[stock] == 0:
            state.in_stock[word] ^= poses.of_stock[stock, word]
