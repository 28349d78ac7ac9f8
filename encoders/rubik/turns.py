"""Face turns, numbered 0 to 17, and the one way in which a sequence of them is written."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Any

from encoders.rubik.model import CUBE_SYMMETRIES, FACES, PERMUTATIONS, Move, conjugate, effect
from encoders.symmetry.group import Permutation
from encoders.symmetry.orbits import Solution

TURNS = tuple(Move(face, quarters) for face in FACES for quarters in (1, 2, 3))
TURN_PERMUTATIONS = tuple(PERMUTATIONS[turn] for turn in TURNS)
START = len(TURNS)
"""Stands for the last turn before there is one."""


def face_of(turn: int) -> int:
    return turn // 3


def axis_of(turn: int) -> int:
    return face_of(turn) % 3


def is_half(turn: int) -> bool:
    return TURNS[turn].quarters == 2


def undone(sequence: Solution) -> Solution:
    return tuple(TURNS.index(TURNS[turn].inverse()) for turn in reversed(sequence))


def effect_of(sequence: Iterable[int]) -> Permutation:
    return effect(TURNS[turn] for turn in sequence)


def written(sequence: Solution) -> str:
    return " ".join(str(TURNS[turn]) for turn in sequence)


@cache
def turn_images(symmetry: Permutation) -> tuple[int, ...]:
    """What each turn becomes under the symmetry; a mirror reverses its sense."""
    return tuple(TURN_PERMUTATIONS.index(conjugate(turn, symmetry)) for turn in TURN_PERMUTATIONS)


@dataclass(frozen=True)
class MoveSet:
    """The turns that count as one step. With each of them, it holds the inverse.

    A sequence is canonical when it never turns a face twice running, and turns opposite faces in
    the order U D, R L, F B. In quarter turns, a half turn is two clockwise steps.
    """

    steps: tuple[int, ...] = tuple(range(len(TURNS)))
    quarter_turns: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether every face may make every turn."""
        return sum(not is_half(step) for step in self.steps) == 2 * len(FACES)

    @property
    def unit(self) -> str:
        return "quarter turn" if self.quarter_turns else "move"

    @cached_property
    def followers(self) -> tuple[dict[int, int], ...]:
        """By the last turn, or START: each step that may follow, and the last turn after it."""
        return tuple(map(self._followers, range(START + 1)))

    def _followers(self, last: int) -> dict[int, int]:
        followers = {
            step: step
            for step in self.steps
            if last == START or axis_of(step) != axis_of(last) or face_of(step) > face_of(last)
        }
        if self.quarter_turns and last in self.steps and TURNS[last].quarters == 1:
            followers[last] = last + 1
        return followers

    def is_canonical(self, sequence: Solution, last: int = START) -> bool:
        for step in sequence:
            if step not in self.followers[last]:
                return False
            last = self.followers[last][step]
        return True

    def canonical(self, sequence: Iterable[int]) -> Solution:
        """A sequence in which nothing cancels, written in the canonical way."""
        steps: list[int] = []
        for _, commuting in groupby(sequence, axis_of):
            for face, turns in groupby(sorted(commuting), face_of):
                quarters = sum(TURNS[turn].quarters for turn in turns) % 4
                in_two = self.quarter_turns and quarters == 2
                steps += [3 * face] * 2 if in_two else [3 * face + quarters - 1]
        return tuple(steps)

    def image(self, sequence: Solution, symmetry: Permutation) -> Solution:
        return self.canonical(map(turn_images(symmetry).__getitem__, sequence))

    def sequence_count(self, length: int) -> int:
        """The number of canonical sequences of this length."""
        return _sequence_count(self, length, START)

    @cached_property
    def symmetries(self) -> tuple[Permutation, ...]:
        """Those of the 48 that map steps to steps."""
        return tuple(
            symmetry
            for symmetry in CUBE_SYMMETRIES
            if all(turn_images(symmetry)[step] in self.steps for step in self.steps)
        )

    def reaches(self, position: Permutation) -> bool:
        """Whether any sequence of steps has this effect, given that some face turns have it."""
        return self.is_whole or bool(self._group.contains(_as_sympy(position)))

    @property
    def position_count(self) -> int:
        return int(self._group.order())

    @cached_property
    def _group(self) -> Any:
        from sympy.combinatorics import PermutationGroup

        return PermutationGroup([_as_sympy(TURN_PERMUTATIONS[step]) for step in self.steps])


@cache
def _sequence_count(move_set: MoveSet, length: int, last: int) -> int:
    if length == 0:
        return 1
    return sum(
        _sequence_count(move_set, length - 1, then) for then in move_set.followers[last].values()
    )


def _as_sympy(permutation: Permutation) -> Any:
    from sympy import combinatorics

    return combinatorics.Permutation(list(permutation))


ALL_TURNS = MoveSet()
