"""Canonical forms."""

from collections.abc import Iterable
from typing import NamedTuple

Solution = tuple[int, ...]
"""Every family writes a solution as a flat tuple of Python integers."""


class Orbit(NamedTuple):
    """A class of solutions: its least member, and how many members it has."""

    representative: Solution
    size: int


def orbit_of(images: Iterable[Solution]) -> Orbit:
    """The orbit made of a solution's images under a whole group. Images may coincide."""
    members = set(images)
    return Orbit(min(members), len(members))
