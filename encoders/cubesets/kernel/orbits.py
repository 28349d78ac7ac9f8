"""One skeleton from each orbit under the symmetries and the relabellings together.

Each edge is a palindrome or not, whatever the relabelling. Take one such *pattern* from each class
under the symmetries, and fill it with words. Keep a filling if no symmetry that keeps the pattern,
with any relabelling, makes it smaller. A *batch* is the fillings that share their first edges.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from encoders.core.compiled import lowest_bit
from encoders.cubesets.kernel.flags import ACROSS, EDGE_FLAG, EDGES, FLAGS, REVERSED, SYMMETRIES
from encoders.cubesets.kernel.lowering import step
from encoders.cubesets.kernel.words import Alphabet, least_form_automaton
from encoders.cubesets.kernel.workspace import Work

FIXED_EDGES = 8
# A batch is a row: its first words, then these two.
PATTERN, KEEPERS = FIXED_EDGES, FIXED_EDGES + 1

_WRITTEN, _NEXT_STATE, _STATE_SIZE = range(3)
_GOLDEN = 0x9E3779B1

_EDGE_OF = np.empty(FLAGS, np.int64)
for _flags in (EDGE_FLAG, REVERSED[EDGE_FLAG], ACROSS[EDGE_FLAG], REVERSED[ACROSS[EDGE_FLAG]]):
    _EDGE_OF[_flags] = range(EDGES)
_MOVED_EDGES = np.ascontiguousarray(SYMMETRIES[:, EDGE_FLAG])


def batches(words: Alphabet) -> NDArray[np.int64]:
    """Every batch, in a fixed order so well mixed that any stride through it is a fair share."""
    automaton = np.array(least_form_automaton(words))
    every_word = np.arange(words.ones + 1)
    is_least = automaton[:, :, _WRITTEN] == every_word
    is_palindrome = every_word == words.reverse
    rows = _patterns(words)
    states = np.zeros(len(rows), np.int64)
    for edge in range(FIXED_EDGES):
        in_pattern = is_palindrome == (rows[:, PATTERN, None] >> edge & 1)
        parents, next_words = np.nonzero(is_least[states] & in_pattern)
        rows, states = rows[parents], automaton[states[parents], next_words, _NEXT_STATE]
        rows[:, edge] = next_words
    return rows[np.argsort(np.arange(len(rows), dtype=np.int64) * _GOLDEN % 2**32)]


def _patterns(words: Alphabet) -> NDArray[np.int64]:
    """A row for each least pattern, with the set of the symmetries that keep it."""
    every = np.arange(1 << EDGES)
    patterns = every if words.of_kind(palindrome=False) else every[-1:]
    bits = patterns[:, None, None] >> _EDGE_OF[_MOVED_EDGES] & 1
    images = (bits << np.arange(EDGES)).sum(axis=2)
    rows = np.zeros((len(patterns), KEEPERS + 1), np.int64)
    rows[:, PATTERN] = patterns
    rows[:, KEEPERS] = ((images == patterns[:, None]) << np.arange(len(SYMMETRIES))).sum(axis=1)
    least: NDArray[np.int64] = rows[images.min(axis=1) == patterns]
    return least


@step
def set_edge(work: Work, edge: int, word: int) -> None:
    flag, back = EDGE_FLAG[edge], work.reverse[word]
    work.word[flag], work.word[ACROSS[flag]] = word, word ^ work.ones
    work.word[REVERSED[flag]], work.word[REVERSED[ACROSS[flag]]] = back, back ^ work.ones


@step
def fill_last_edges(work: Work, batch: Any, filling: int) -> None:
    """The digits of `filling` pick a word of the right kind for each edge that the batch leaves."""
    for edge in range(FIXED_EDGES, EDGES):
        digit = filling >> digit_bits(work) * (edge - FIXED_EDGES) & (1 << digit_bits(work)) - 1
        set_edge(work, edge, work.of_kind[batch[PATTERN] >> edge & 1, digit])


@step
def digit_bits(work: Work) -> int:
    """There are four words of each kind at size 5, and two at the smaller sizes."""
    return 2 if work.ones == 7 else 1


@step
def stabiliser_if_least(work: Work, keepers: int) -> int:
    """How many pairs of a symmetry and a relabelling keep the skeleton; 0 if one makes it less."""
    stabiliser = 0
    while keepers:
        moved = _MOVED_EDGES[lowest_bit(keepers)]
        keepers &= keepers - 1
        state = np.uint8(0)
        for edge in range(EDGES):
            entry = work.automaton[state, work.word[moved[edge]]]
            if entry[_WRITTEN] < work.word[EDGE_FLAG[edge]]:
                return 0
            if entry[_WRITTEN] > work.word[EDGE_FLAG[edge]]:
                break
            state = entry[_NEXT_STATE]
        else:
            stabiliser += entry[_STATE_SIZE]
    return stabiliser
