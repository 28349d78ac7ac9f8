"""Corners and edges, and the laws that every real cube obeys."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from encoders.core.source import Source
from encoders.core.words import counted
from encoders.rubik.model import CENTRES, FACELETS, FACES, POINTS, ROTATIONS, SOLVED, Stickers
from encoders.symmetry.group import Permutation

Slot = tuple[int, ...]
"""The facelets of one place for a piece, clockwise. It also stands for the piece at home there."""


def _cubie(facelet: int) -> tuple[int, ...]:
    return tuple(max(-2, min(2, coordinate)) for coordinate in POINTS[facelet])


def _slot(name: str) -> Slot:
    for first in FACELETS:
        facelets = {SOLVED[f]: f for f in FACELETS if _cubie(f) == _cubie(first)}
        if set(facelets) == set(name):
            return tuple(facelets[face] for face in name)
    raise ValueError(name)


def rotations(slot: Slot) -> list[Slot]:
    return [slot[turn:] + slot[:turn] for turn in range(len(slot))]


def name_of(slot: Slot) -> str:
    return "".join(SOLVED[facelet] for facelet in slot)


# Twist and flip are measured from each slot's first facelet.
CORNERS = tuple(map(_slot, ("URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB")))
EDGES = tuple(map(_slot, ("UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR")))
SLICE_EDGES = EDGES[8:]
PIECES = CORNERS + EDGES
AROUND: dict[int, Slot] = {
    rotated[0]: rotated for slot in (*PIECES, *zip(CENTRES)) for rotated in rotations(slot)
}
"""For each facelet, those of its slot, clockwise from it."""
SIDES = tuple(rotation for rotation in ROTATIONS if rotation[CORNERS[0][0]] in CORNERS[0])
"""The rotations about one corner: they show each axis as the vertical one, the identity first."""
_PIECE_SHOWING = {name_of(facelets): facelets for facelets in AROUND.values()}


def centre_faces(stickers: Sequence[str]) -> dict[str, str]:
    """The face that each colour belongs to: the one whose centre has it, in either case."""
    return {stickers[centre].casefold(): face for centre, face in zip(CENTRES, FACES, strict=True)}


def position_of(stickers: Stickers, source: Source) -> Permutation:
    """What turned a solved cube into this one. An impossible cube is refused, with the reason."""
    _check_colours(stickers, source)
    faces = centre_faces(stickers)
    position = list(FACELETS)
    seen_at: dict[frozenset[int], Slot] = {}
    for slot in PIECES:
        shown = "".join(faces[stickers[facelet].casefold()] for facelet in slot)
        piece = _PIECE_SHOWING.get(shown)
        if piece is None:
            mirrored = shown[::-1] in _PIECE_SHOWING
            fault = "is mirrored: two stickers are swapped" if mirrored else "does not exist"
            raise source.error(f"impossible cube: {_described(slot, stickers)} {fault}")
        if (twin := seen_at.setdefault(frozenset(piece), slot)) != slot:
            raise source.error(
                f"impossible cube: {_described(slot, stickers)} is also at {name_of(twin)}"
            )
        for facelet, origin in zip(slot, piece, strict=True):
            position[facelet] = origin
    if fault := _broken_law(tuple(position)):
        raise source.error(f"impossible cube: {fault}")
    return tuple(position)


def _described(slot: Slot, stickers: Stickers) -> str:
    colours = " ".join(repr(stickers[facelet]) for facelet in slot)
    return f"the {'corner' if slot in CORNERS else 'edge'} at {name_of(slot)}, with {colours},"


def _check_colours(stickers: Stickers, source: Source) -> None:
    for first, second in combinations(CENTRES, 2):
        if stickers[first].casefold() == stickers[second].casefold():
            raise source.error(
                f"impossible cube: the centres of {SOLVED[first]} and {SOLVED[second]} "
                f"are both {stickers[first]!r}"
            )
    spelling = {sticker.casefold(): sticker for sticker in stickers}
    counts = Counter(sticker.casefold() for sticker in stickers)
    wrong = [f"{spelling[c]!r} is on {counted(n, 'sticker')}" for c, n in counts.items() if n != 9]
    if wrong:
        raise source.error(f"impossible cube: a colour has 9 stickers, but {', '.join(wrong[:6])}")


def _broken_law(position: Permutation) -> str:
    """Why no turns give this arrangement of real pieces; empty if some do."""
    for slots, fault in ((CORNERS, "a corner is twisted"), (EDGES, "an edge is flipped")):
        turned = {slot: _orientation(position[slot[0]], slots) for slot in slots}
        if sum(turned.values()) % len(slots[0]):
            suspects = [slot for slot in slots if turned[slot]]
            return fault + _blame(suspects, 1, f"turning any one of the {len(slots)} mends it")
    homes = [_home(position[slot[0]], PIECES) for slot in PIECES]
    order = [PIECES.index(home) for home in homes]
    if sum(first > second for first, second in combinations(order, 2)) % 2:
        suspects = [slot for slot, home in zip(PIECES, homes, strict=True) if slot != home]
        mend = "swapping any two edges mends it"
        return "two pieces are swapped, so the parity is odd" + _blame(suspects, 2, mend)
    return ""


def _blame(suspects: list[Slot], culprits: int, mend: str) -> str:
    if len(suspects) == culprits:
        return f" (at {' and '.join(map(name_of, suspects))})"
    return f" (a scrambled cube does not show which; {mend})"


def _home(sticker: int, slots: Sequence[Slot]) -> Slot:
    return next(slot for slot in slots if sticker in slot)


def _orientation(sticker: int, slots: Sequence[Slot]) -> int:
    return _home(sticker, slots).index(sticker)
