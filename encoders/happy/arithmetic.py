"""Reasons, from counting alone, why a pile cannot fill a board. Most often they mean a typo."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from encoders.core.words import counted
from encoders.happy.board import Board
from encoders.happy.model import Pile
from encoders.happy.pattern import Pattern, has_corner, mate, teeth


def obstacles(board: Board, pile: Pile) -> list[str]:
    """Each one proves that there is no solution."""
    slots = len(board.slots)
    if pile.usable < slots:
        return [f"{counted(pile.usable, 'piece')}; {board.name} needs {slots:,}"]
    core = (board.size - 2) ** 2
    cells = slots * core + len(board.required)
    corners = len(board.required.intersection(board.vertices))
    optional_corners = len(board.optional.intersection(board.vertices))
    totals = partial(_wrong_total, board, pile)
    return [
        *totals("cell", lambda pattern: core + pattern.bit_count(), cells, len(board.optional)),
        *totals("corner", partial(_corners, pile.size), corners, optional_corners),
        *_unmatched_sides(board, pile),
    ]


def _corners(size: int, pattern: Pattern) -> int:
    return sum(has_corner(pattern, size, corner) for corner in range(4))


def _wrong_total(
    board: Board, pile: Pile, noun: str, measure: Callable[[Pattern], int], needed: int, slack: int
) -> Iterator[str]:
    """Whatever pieces are chosen, they have less than is `needed`, or too much for the `slack`."""
    slots = len(board.slots)
    each = [(s.copies, [measure(piece.pattern) for piece in s.pieces]) for s in pile.stocks]
    least = sum(sorted(n for copies, values in each for n in [min(values)] * copies)[:slots])
    most = sum(sorted(n for copies, values in each for n in [max(values)] * copies)[-slots:])
    wanted = f"{board.name} needs {needed:,}" + (f" to {needed + slack:,}" if slack else "")
    if most < needed or least > needed + slack:
        bound, total = ("at most ", most) if most < needed else ("at least ", least)
        yield f"{bound if least < most else ''}{counted(total, noun)}; {wanted}"


def _unmatched_sides(board: Board, pile: Pile) -> Iterator[str]:
    """Where every piece is used and every side has a neighbour, the sides must pair up."""
    if board.is_flat or len(pile.pieces) != len(board.slots):
        return
    size = pile.size

    def either_way(word: int) -> str:
        cells = f"{word:0{size - 2}b}".replace("0", ".").replace("1", "o")
        return max(cells, cells[::-1])

    words = [teeth(piece.pattern, size, side) for piece in pile.pieces for side in range(4)]
    times = Counter(map(either_way, words))
    for own, other in sorted({(either_way(word), either_way(mate(word, size))) for word in words}):
        if times[own] > times[other]:
            yield (
                f"{counted(times[own], 'side')} with '{own}' between the corners, "
                f"but {times[other]:,} with the matching '{other}'"
            )
