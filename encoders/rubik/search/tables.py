"""Coordinates that follow a few stickers, and distance tables over pairs of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from encoders.core.budget import Budget
from encoders.core.progress import progress
from encoders.rubik.model import FACELETS, permuted
from encoders.rubik.search.walk import UNREACHED, Bytes, Integers, Table, spread
from encoders.rubik.turns import TURN_PERMUTATIONS, is_half
from encoders.symmetry.group import Permutation

Marking = bytes
"""A byte for each facelet: 0, or the mark on its sticker."""

_ENTRIES_PER_SLICE = 1 << 22
_TURNS_AS_BYTES = [bytes(turn) for turn in TURN_PERMUTATIONS]


def marking(groups: Iterable[Iterable[int]]) -> Marking:
    """The stickers of a group are not told apart; its mark is 1 more than its least facelet."""
    marks = {facelet: min(group) + 1 for group in map(list, groups) for facelet in group}
    return bytes(marks.get(facelet, 0) for facelet in FACELETS)


class Coordinate(NamedTuple):
    """A number for each arrangement of some marked stickers. The seed's arrangement is 0."""

    markings: list[Marking]
    turned: NDArray[np.uint16]
    """[value, turn]: the value after the turn."""
    size: int
    """The values below this are those that a table's steps reach."""
    goals: Sequence[int] = (0,)


def coordinate(seed: Marking, steps: Sequence[int], further: Sequence[int] = ()) -> Coordinate:
    """Every arrangement that the steps reach, and after those, any that further steps reach."""
    markings, values = [seed], {seed: 0}

    def turned_by(turns: Sequence[int]) -> NDArray[np.uint16]:
        # Repeating a clockwise turn gives the other two of its face, and at far less cost.
        repeats = [turn for turn in turns if turn % 3 and turn - turn % 3 in turns]
        tried, rows = [turn for turn in turns if turn not in repeats], []
        for before in markings:
            # Translating a permutation through a marking permutes the marking.
            lookup = before.ljust(256)
            for turn in tried:
                after = _TURNS_AS_BYTES[turn].translate(lookup)
                rows.append(values.setdefault(after, len(markings)))
                if len(values) > len(markings):
                    markings.append(after)
        turned = np.zeros((len(markings), len(TURN_PERMUTATIONS)), np.uint16)
        turned[:, tried] = np.reshape(rows, (-1, len(tried)))
        for turn in repeats:
            once = turned[:, turn - turn % 3]
            turned[:, turn] = once[once] if is_half(turn) else once[once[once]]
        return turned

    turned, size = turned_by(steps), len(markings)
    return Coordinate(markings, turned_by([*steps, *further]) if further else turned, size)


@dataclass(frozen=True)
class Tables:
    """Some distance tables and their coordinates, packed as a `Guide` wants them."""

    markings: Bytes
    turned: NDArray[np.uint16]
    distances: Bytes
    layout: Integers

    def values(self, position: Permutation) -> list[int]:
        """Each table's two coordinates, once the seeds have been moved by `position`."""
        moved = {row: bytes(permuted(seed, position)) for row, seed in self._seeds.items()}
        return [self._rows[moved[row]] - row for row in self._seed_rows]

    @cached_property
    def _seed_rows(self) -> list[int]:
        rows: list[int] = self.layout[:, :2].ravel().tolist()
        return rows

    @cached_property
    def _seeds(self) -> dict[int, Marking]:
        return {row: self.markings[row].tobytes() for row in self._seed_rows}

    @cached_property
    def _rows(self) -> dict[Marking, int]:
        markings = self.markings.view(f"V{len(FACELETS)}").ravel().tolist()
        return {arrangement: row for row, arrangement in enumerate(markings)}


def build_tables(
    pairs: Sequence[tuple[Coordinate, Coordinate]], steps: Sequence[int], budget: Budget
) -> Tables:
    """For each pair, the fewest steps that bring both coordinates to goal values."""
    coordinates = list({each.markings[0]: each for pair in pairs for each in pair}.values())
    starts = accumulate((len(each.markings) for each in coordinates), initial=0)
    row_of = {each.markings[0]: row for each, row in zip(coordinates, starts, strict=False)}
    offsets = list(accumulate((rows.size * columns.size for rows, columns in pairs), initial=0))
    distances = np.full(offsets[-1], UNREACHED, np.uint8)
    layout = []
    with progress("Building tables", "entries", len(distances)) as bar:
        for (rows, columns), offset, end in zip(pairs, offsets, offsets[1:], strict=False):
            table = Table(
                distances[offset:end].reshape(rows.size, columns.size),
                rows.turned.take(steps, axis=1),
                columns.turned.take(steps, axis=1),
            )
            table.distances[np.ix_(rows.goals, columns.goals)] = 0
            _fill(table, len(rows.goals) * len(columns.goals), budget, bar.update)
            first, second = row_of[rows.markings[0]], row_of[columns.markings[0]]
            layout.append((first, second, columns.size, offset))
    markings = b"".join(b"".join(each.markings) for each in coordinates)
    return Tables(
        np.frombuffer(markings, np.uint8).reshape(-1, len(FACELETS)),
        np.concatenate([each.turned for each in coordinates]),
        distances,
        np.array(layout, np.int64),
    )


def _fill(table: Table, frontier: int, budget: Budget, report: Callable[[int], object]) -> None:
    height, width = table.distances.shape
    rows_per_slice = _ENTRIES_PER_SLICE // width + 1
    unreached, distance = height * width - frontier, 0
    while frontier and unreached:
        backwards, frontier = unreached < 4 * frontier, 0
        for row in range(0, height, rows_per_slice):
            budget.check()
            filled = spread(table, distance, backwards, row, min(row + rows_per_slice, height))
            frontier += filled
            report(filled)
        unreached, distance = unreached - frontier, distance + 1
