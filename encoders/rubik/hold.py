"""How a cube of the usual colours is held."""

from typing import NamedTuple

from encoders.core.errors import InputError
from encoders.rubik.model import CENTRES, ROTATIONS

COLOURS = ("white", "red", "green", "yellow", "orange", "blue")
"""The usual scheme on the faces URFDLB, with white up and green in front."""


class Hold(NamedTuple):
    """The colours of the centres, in the order URFDLB."""

    colours: tuple[str, ...]

    @property
    def up(self) -> str:
        return self.colours[0]

    @property
    def front(self) -> str:
        return self.colours[2]

    def __str__(self) -> str:
        return f"{self.up} up and {self.front} in front"


USUAL_HOLD = Hold(COLOURS)


def held(up: str, front: str) -> Hold:
    for rotation in ROTATIONS:
        hold = Hold(tuple(COLOURS[rotation[centre] // 9] for centre in CENTRES))
        if (hold.up, hold.front) == (up, front):
            return hold
    raise InputError(f"--up {up} and --front {front} must be the colours of neighbouring faces")
