"""A counter in every lane, sliced by bits: row i of a counter is the mask of everyone's bit i."""

from typing import Any

from encoders.cubesets.kernel.lowering import step
from encoders.cubesets.kernel.masks import Mask, add_up, double_and_count, everywhere, load, store


@step
def bits_for(largest: int) -> int:
    bits = 0
    while largest >> bits:
        bits += 1
    return bits


@step
def clear(rows: Any, count: int) -> None:
    for row in range(count):
        store(rows, row, everywhere(0))


@step
def add_lanes(rows: Any, row: int, lanes: Mask) -> None:
    store(rows, row, load(rows, row) | lanes)


@step
def increment(counter: Any, bits: int, lanes: Mask) -> None:
    for bit in range(bits):
        old = load(counter, bit)
        store(counter, bit, old ^ lanes)
        lanes &= old


@step
def total(counter: Any, bits: int, lanes: Mask) -> int:
    """The sum of the counts in these lanes."""
    sums = everywhere(0)
    for bit in range(bits):
        sums = double_and_count(sums, load(counter, bits - 1 - bit) & lanes)
    result: int = add_up(sums)
    return result
