"""Edge words, and the relabellings of them that change no match between sides.

Bit i of a word is cell i + 1 of a side, counted from the corner where the reading starts.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

Relabelling = tuple[int, ...]


class Alphabet(NamedTuple):
    ones: int
    """The word of filled cells; `word ^ ones` is the word that fits `word`."""
    reverse: tuple[int, ...]
    relabellings: tuple[Relabelling, ...]
    """The permutations that commute with reversal and with complement, the identity first."""

    def of_kind(self, palindrome: bool) -> list[int]:
        return [word for word, back in enumerate(self.reverse) if (word == back) == palindrome]


@cache
def alphabet(size: int) -> Alphabet:
    length = size - 2
    words = range(1 << length)
    ones = words[-1]
    reverse = tuple(int(f"{word:0{length}b}"[::-1], 2) for word in words)
    relabellings = tuple(
        new
        for new in permutations(words)
        if all(new[w ^ ones] == new[w] ^ ones and new[reverse[w]] == reverse[new[w]] for w in words)
    )
    return Alphabet(ones, reverse, relabellings)


@cache
def least_form_automaton(words: Alphabet) -> list[list[tuple[int, int, int]]]:
    """Reads a list of words and writes the least of its relabellings.

    A state is the set of relabellings that give the least list so far; state 0 is all of them.
    Entry [state][word] is the word written, the next state, and the size of that state.
    """
    states = [words.relabellings]
    table = []
    for state in states:
        row = []
        for word in range(words.ones + 1):
            least = min(new[word] for new in state)
            best = tuple(new for new in state if new[word] == least)
            if best not in states:
                states.append(best)
            row.append((least, states.index(best), len(best)))
        table.append(row)
    return table
