"""Snakes, the targets that they fill, and the plain rules of a fold."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from string import ascii_uppercase

from encoders.core.errors import CheckFailed
from encoders.core.polycube import STEPS, Cell, Polycube, neighbours
from encoders.symmetry.group import symmetries_of
from encoders.symmetry.orbits import Orbit

END, STRAIGHT, CORNER = "E", "S", "C"
ANY = "?"
"""A joint that may be straight or a corner. A census folds the snake that has only these."""

MAX_CUBELETS = 256
"""So that a cell's number fits in a byte."""

CONTEST_LETTERS = "".join(letter + letter.lower() for letter in ascii_uppercase)

WAYS = range(len(STEPS))
"""A way is an index into STEPS. Ways 2k and 2k + 1 are opposite."""
WAY_NAMES = ("right", "left", "front", "back", "up", "down")

Fold = tuple[int, ...]
"""The number of the cell that holds each cubelet, from the first cubelet to the last."""


@dataclass(frozen=True)
class Snake:
    """A letter per cubelet: END at both ends, and a joint for each cubelet between."""

    word: str

    def __len__(self) -> int:
        return len(self.word)

    @property
    def reversed(self) -> "Snake":
        return Snake(self.word[::-1])

    @property
    def is_palindrome(self) -> bool:
        return self == self.reversed

    @property
    def lesser_word(self) -> str:
        """The same for a snake and its reversal, which are one toy."""
        return min(self.word, self.word[::-1])

    @property
    def runs(self) -> list[int]:
        """The cubelets in each straight run, the corners at both of its ends included."""
        return [len(straights) + 2 for straights in re.split(f"[^{STRAIGHT}]", self.word[1:-1])]


def strung(joints: Iterable[str]) -> Snake:
    return Snake(END + "".join(joints) + END)


def snake_along(ways: Iterable[object]) -> Snake:
    """The snake that takes these steps, of which there is at least one."""
    return strung(STRAIGHT if first == second else CORNER for first, second in pairwise(ways))


def any_snake(length: int) -> Snake:
    return strung(ANY * (length - 2)) if length > 1 else Snake(END)


def ways_on(joint: str, way: int) -> list[int]:
    """The ways to leave a joint that was entered going `way`."""
    turns = [other for other in WAYS if other // 2 != way // 2]
    return {STRAIGHT: [way], CORNER: turns, ANY: [way, *turns]}[joint]


class Target:
    """A polycube with its cells numbered, black ones first as on a chessboard.

    Both engines keep the least fold of each class, which starts on black whenever a symmetry
    swaps the colours. Every cubelet then has one colour, and half of the cells to choose from.
    """

    def __init__(self, shape: Polycube) -> None:
        self.name = shape.name
        self.extent = shape.extent
        self.cells = sorted(shape.cells, key=lambda cell: (colour(cell), cell[2], -cell[1], cell))
        number = {cell: index for index, cell in enumerate(self.cells)}
        self.beside = [
            {way: number[near] for way, near in enumerate(neighbours(cell)) if near in number}
            for cell in self.cells
        ]
        """For each cell, the cell that each way leads to."""
        self._way_to = [{near: way for way, near in beside.items()} for beside in self.beside]

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def symmetries(self) -> list[tuple[int, ...]]:
        return list(symmetries_of(self.cells))

    @cached_property
    def longest_line(self) -> int:
        return max(self._line(cell, way) for cell in range(len(self)) for way in WAYS)

    def ways(self, fold: Fold) -> list[int]:
        """The way of each step. Raises KeyError if two cubelets in a row do not touch."""
        return [self._way_to[cell][following] for cell, following in pairwise(fold)]

    def moves(self, fold: Fold) -> list[tuple[int, int]]:
        """The way of each straight run, and how many cells it advances."""
        return [(way, len(list(steps))) for way, steps in groupby(self.ways(fold))]

    def snake_of(self, fold: Fold) -> Snake:
        """The snake that lies this way. Raises CheckFailed unless it fills the target."""
        if sorted(fold) != list(range(len(self))):
            raise CheckFailed(f"the fold {fold} does not fill each cell once")
        try:
            return snake_along(self.ways(fold)) if len(fold) > 1 else Snake(END)
        except KeyError:
            raise CheckFailed(f"the fold {fold} breaks the band") from None

    def images(self, *folds: Fold) -> Iterator[Fold]:
        return map(tuple, self._images(folds))

    def orbit(self, *folds: Fold) -> Orbit:
        """The class that holds all images of the folds."""
        members = set(self._images(folds))
        return Orbit(tuple(min(members)), len(members))

    def _images(self, folds: Iterable[Fold]) -> list[bytes]:
        # As bytes, a fold takes all its images ten times faster than as a tuple.
        return [fold.translate(table) for fold in map(bytes, folds) for table in self._tables]

    @cached_property
    def _tables(self) -> list[bytes]:
        return [bytes(symmetry).ljust(MAX_CUBELETS) for symmetry in self.symmetries]

    def _line(self, cell: int, way: int) -> int:
        beside = self.beside[cell]
        return 1 + self._line(beside[way], way) if way in beside else 1


def colour(cell: Cell) -> int:
    return sum(cell) % 2


def obstacle(snake: Snake, target: Target) -> str | None:
    """A reason that needs no search why a snake of the right length cannot fill the target."""
    longest = max(snake.runs)
    if len(snake) > 1 and longest > target.longest_line:
        first = sum(run - 1 for run in snake.runs[: snake.runs.index(longest)]) + 1
        return (
            f"cubelets {first} to {first + longest - 1} make a straight run of {longest}, "
            f"but the longest line in {target.name} has {target.longest_line} cells"
        )
    white = sum(map(colour, target.cells))
    if abs(len(target) - 2 * white) > 1:
        return (
            f"coloured as a chessboard, {target.name} has {len(target) - white} black cells and "
            f"{white} white ones, but a snake passes through the two colours by turns"
        )
    return None
