"""The join: it pairs fillings of one half of a board with stored fillings of the other.

Two fillings make a solution if they agree on the cells between them, and the pile has pieces for
both. So each filling is summed up by its

cells   a word with a bit for each shared cell that it fills
tokens  a number for each piece that it uses. One half takes a stock's numbers from the bottom and
        the other from the top, so they have one in common just when they overdraw the stock
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from encoders.core.compiled import lowest_bit, part
from encoders.happy.board import Board
from encoders.happy.model import Pile
from encoders.happy.search.halves import shared_cells
from encoders.happy.search.kernels import Integers, Rows, entry

Words = NDArray[np.uint64]

_TABLE_BYTES = 50_000_000
_BLOCK = 64
_BLOCKS_PER_SLICE = 1_000_000
_SOLUTIONS_AT_ONCE = 4096
_HASH_FACTOR, _HASH_SHIFT, _BUCKETS = uint64(0x9E3779B97F4A7C15), uint64(48), 2**16
_EVERY_BIT = ~uint64(0)


class _Summary(NamedTuple):
    fillings: Rows
    cells: Words  # [filling]
    tokens: Rows


class Table(NamedTuple):
    """Stored fillings, sorted into buckets by the required cells that they leave."""

    fillings: Rows
    cells: Words  # [filling]
    holders: Words  # [block of fillings, token]: a bit for each filling that holds the token
    bucket_starts: Integers  # [bucket], and the end of the last
    required: np.uint64


class _Half(NamedTuple):
    cells: Words  # [slot of the half, pose]
    stock: NDArray[np.uint32]  # [pose]
    next_token: Integers  # [stock]
    token_step: int


class _Pairing(NamedTuple):
    place: Integers  # the streamed filling in hand, and how many of its bucket are done
    solutions: Rows
    stored_from: int  # the first slot of each half
    streamed_from: int


class Join:
    """The fillings of the `stored` slots go into a table, and the `streamed` ones' go past it."""

    def __init__(self, board: Board, pile: Pile, stored: slice, streamed: slice) -> None:
        stock, pattern = np.array(list(zip(*pile.poses, strict=True)), np.uint32)
        shared = shared_cells(board, range(stored.start, stored.stop))
        self._required = uint64(sum(1 << i for i, c in enumerate(shared) if c in board.required))
        cells = np.zeros((len(board.slots), len(pattern)), np.uint64)
        for slot, border in enumerate(board.borders):
            for bit, cell in enumerate(border):
                if cell in shared:
                    cells[slot, pattern >> bit & 1 == 1] |= uint64(1 << shared.index(cell))
        copies = np.array([each.copies for each in pile.stocks])
        self._stored = _Half(cells[stored], stock, copies.cumsum() - copies, 1)
        self._streamed = _Half(cells[streamed], stock, copies.cumsum() - 1, -1)
        self._tokens = pile.usable
        solutions = np.empty((_SOLUTIONS_AT_ONCE, len(board.slots)), np.uint16)
        self._pairing = _Pairing(np.zeros(2, np.int64), solutions, stored.start, streamed.start)

    @property
    def capacity(self) -> int:
        """The fillings that a table may hold. While it is built, each is there several times."""
        return _TABLE_BYTES // (32 + 8 * len(self._stored.cells) + self._tokens // 8)

    def table(self, fillings: Rows) -> Table:
        bucket = _bucket(self._required & ~_summary(self._stored, fillings).cells).astype(np.uint16)
        starts = np.append(0, np.bincount(bucket, minlength=_BUCKETS).cumsum())
        stored = _summary(self._stored, fillings.take(np.argsort(bucket, kind="stable"), axis=0))
        holders = np.zeros((len(fillings) // _BLOCK + 1, self._tokens), np.uint64)
        _note_holders(stored.tokens, holders)
        return Table(stored.fillings, stored.cells, holders, starts, self._required)

    def solutions(self, table: Table, fillings: Rows) -> Iterator[Rows]:
        """Each array is overwritten by the next, and may be empty."""
        streamed, pairing = _summary(self._streamed, fillings), self._pairing
        pairing.place[:] = 0
        while pairing.place[0] < len(fillings):
            yield pairing.solutions[: _pair_up(table, streamed, pairing)]


def _summary(half: _Half, fillings: Rows) -> _Summary:
    summary = _Summary(fillings, np.empty(len(fillings), np.uint64), np.empty_like(fillings))
    _sum_up(half, summary)
    return summary


@part
def _bucket(cells: Any) -> Any:
    """Of one word in a kernel, or of an array of them outside."""
    return cells * _HASH_FACTOR >> _HASH_SHIFT


@entry
def _sum_up(half: _Half, summary: _Summary) -> None:
    for row in range(len(summary.fillings)):
        filled = uint64(0)
        for slot in range(len(half.cells)):
            pose = summary.fillings[row, slot]
            filled |= half.cells[slot, pose]
            summary.tokens[row, slot] = half.next_token[half.stock[pose]]
            half.next_token[half.stock[pose]] += half.token_step
        for slot in range(len(half.cells)):
            half.next_token[half.stock[summary.fillings[row, slot]]] -= half.token_step
        summary.cells[row] = filled


@entry
def _note_holders(tokens: Rows, holders: Words) -> None:
    for row in range(len(tokens)):
        for slot in range(tokens.shape[1]):
            holders[row // _BLOCK, tokens[row, slot]] |= uint64(1) << uint64(row % _BLOCK)


@entry
def _pair_up(table: Table, streamed: _Summary, pairing: _Pairing) -> int:
    """Go on until the solutions are full, the slice is over or nothing is left; count them."""
    row, done, count = pairing.place[0], pairing.place[1], 0
    for _ in range(_BLOCKS_PER_SLICE):
        if row == len(streamed.cells) or count + _BLOCK > len(pairing.solutions):
            break
        cells = streamed.cells[uint64(row)]
        bucket = _bucket(cells & table.required)
        first, end = table.bucket_starts[bucket] + done, table.bucket_starts[bucket + uint64(1)]
        stop = min(end, (first | _BLOCK - 1) + 1)
        in_stock = _in_stock(table, first, stop, streamed.tokens[uint64(row)])
        while in_stock:
            other = first + lowest_bit(in_stock)
            in_stock &= in_stock - uint64(1)
            if _agree(cells, table.cells[other], table.required):
                _copy(table.fillings[other], pairing.solutions[count, pairing.stored_from :])
                _copy(streamed.fillings[row], pairing.solutions[count, pairing.streamed_from :])
                count += 1
        row, done = (row + 1, 0) if stop == end else (row, done + stop - first)
    pairing.place[0], pairing.place[1] = row, done
    return count


@part
def _in_stock(table: Table, first: int, stop: int, tokens: Rows) -> np.uint64:
    """A bit for each stored filling from `first` that holds none of the tokens; in one block."""
    holders = uint64(0)
    for slot in range(len(tokens)):
        holders |= table.holders[uint64(first) // uint64(_BLOCK), tokens[slot]]
    within = _EVERY_BIT >> uint64(_BLOCK - stop + first) if stop > first else uint64(0)
    return ~holders >> uint64(first) % uint64(_BLOCK) & within


@part
def _agree(one: np.uint64, other: np.uint64, required: np.uint64) -> bool:
    return not (one & other) | (required & ~(one | other))


@part
def _copy(poses: Rows, to: Rows) -> None:
    for slot in range(len(poses)):
        to[slot] = poses[slot]
