"""A board and a pile as CNF.

place[s, p]    slot s holds pose p; these are the projection
holds[s, k]    slot s holds a piece of stock k
owns[e, cells] of the cells along seam e, the seam's first slot fills exactly these
corner[s, c]   the piece in slot s has its corner c

Every other variable follows from `place`, so even a counter without projection gets the raw count.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from encoders.core.errors import InputError
from encoders.core.polycube import Cell
from encoders.happy.board import Board, Side
from encoders.happy.model import Pile
from encoders.happy.pattern import has_corner, teeth
from encoders.sat.formula import Encoding, Formula, Variables

MAX_PLACEMENTS = 200_000
_PAIRWISE_UP_TO = 24

Place = Variables[tuple[int, int]]


def encode(board: Board, pile: Pile, break_symmetry: bool) -> Encoding:
    slots, poses = range(len(board.slots)), range(len(pile.poses))
    if len(slots) * len(poses) > MAX_PLACEMENTS:
        raise InputError(
            f"{len(poses):,} oriented pieces in {len(slots):,} slots pass the SAT engine's limit "
            f"of {MAX_PLACEMENTS:,} placements; use --engine search"
        )
    cnf = Formula()
    place = cnf.variables("place", product(slots, poses))
    each_slot_holds_a_piece_in_stock(cnf, place, board, pile)
    seams_interlock(cnf, place, board, pile)
    corners_fill_each_vertex(cnf, place, board, pile)
    if break_symmetry:
        first_slot_holds_the_least_pose(cnf, place, board, pile)
    return Encoding(
        cnf,
        projection=list(place.values()),
        decode=lambda model: tuple(pose for _, pose in place.chosen(model)),
        one_hot=True,
        split_on=[place[len(slots) - 1, pose] for pose in poses],
    )


def each_slot_holds_a_piece_in_stock(cnf: Formula, place: Place, board: Board, pile: Pile) -> None:
    """Two poses of one stock differ at a seam or a corner, so they already exclude each other."""
    slots, stocks = range(len(board.slots)), range(len(pile.stocks))
    holds = cnf.variables("holds", product(slots, stocks))
    poses_of = _grouped(pose.stock for pose in pile.poses)
    for slot in slots:
        cnf.exactly_one((holds[slot, stock] for stock in stocks), _PAIRWISE_UP_TO)
        for stock in stocks:
            _iff_any(cnf, holds[slot, stock], [place[slot, pose] for pose in poses_of[stock]])
    for stock in stocks:
        uses = [holds[slot, stock] for slot in slots]
        _at_most(cnf, pile.stocks[stock].copies, uses)
        if pile.stocks[stock].copies > pile.usable - len(slots):
            # Implied, as there are too few spares to do without it; a solver is slow to see that.
            cnf.add(uses)


def seams_interlock(cnf: Formula, place: Place, board: Board, pile: Pile) -> None:
    """Each cell of a seam goes to one of its two slots; on the rim, to the slot or the frame."""
    by_teeth = [
        _grouped(teeth(p.pattern, pile.size, side) for p in pile.poses) for side in range(4)
    ]
    for index, seam in enumerate(board.seams):
        cells = frozenset(board.cells_along(seam[0]))
        choices = [_by_filled_cells(board, side, by_teeth[side.number]) for side in seam]
        if len(seam) == 2:
            choices[1] = {cells - filled: poses for filled, poses in choices[1].items()}
            shares = [share for share in choices[0] if share in choices[1]]
        else:
            shares = [s for s in choices[0] if s - board.optional == cells & board.required]
        owns = cnf.variables(f"owns, seam {index + 1}", shares)
        cnf.exactly_one(owns.values(), _PAIRWISE_UP_TO)
        for side, poses_by_share in zip(seam, choices, strict=True):
            for share, poses in poses_by_share.items():
                placements = [place[side.slot, pose] for pose in poses]
                if share in owns:
                    _iff_any(cnf, owns[share], placements)
                else:
                    _none(cnf, placements)


def corners_fill_each_vertex(cnf: Formula, place: Place, board: Board, pile: Pile) -> None:
    corner = cnf.variables("corner", (c for meeting in board.vertices.values() for c in meeting))
    by_corner = [
        _grouped(has_corner(p.pattern, pile.size, c) for p in pile.poses) for c in range(4)
    ]
    for (slot, number), variable in corner.items():
        _iff_any(cnf, variable, [place[slot, pose] for pose in by_corner[number][True]])
        _iff_any(cnf, -variable, [place[slot, pose] for pose in by_corner[number][False]])
    for cell, meeting in board.vertices.items():
        fillers = [corner[one] for one in meeting]
        cnf.at_most_one(fillers, pairwise_up_to=len(fillers))
        if cell in board.required:
            cnf.add(fillers)
        elif cell in board.blocked:
            _none(cnf, fillers)


def first_slot_holds_the_least_pose(cnf: Formula, place: Place, board: Board, pile: Pile) -> None:
    """No symmetry brings a lesser pose into slot 0: the first step of every lex-leader constraint.

    The least member of each class obeys it, whatever copies and spares there are.
    up_to[p] is true when slot 0 holds pose p or a lesser one.
    """
    poses = range(len(pile.poses))
    up_to = cnf.variables("up_to", poses)
    for pose in poses:
        _iff_any(cnf, up_to[pose], [place[0, pose], *([up_to[pose - 1]] if pose else [])])
        if pose:
            cnf.add([-place[0, pose], -up_to[pose - 1]])
    arrivals = defaultdict(list)
    for source, orientation in (moves[0] for moves in board.symmetries):
        arrivals[source].append(orientation)
    for (source, orientations), pose in product(arrivals.items(), poses):
        least = min(pile.reoriented[pose][orientation] for orientation in orientations)
        cnf.add([-place[source, pose], up_to[least]])


def _grouped(features: Iterable[int]) -> Mapping[int, list[int]]:
    """The poses that have each feature, given the feature of each pose."""
    groups = defaultdict(list)
    for pose, feature in enumerate(features):
        groups[feature].append(pose)
    return groups


def _by_filled_cells(
    board: Board, side: Side, by_teeth: Mapping[int, list[int]]
) -> dict[frozenset[Cell], list[int]]:
    cells = board.cells_along(side)
    return {
        frozenset(cell for bit, cell in enumerate(cells) if word >> bit & 1): poses
        for word, poses in by_teeth.items()
    }


def _iff_any(cnf: Formula, literal: int, causes: Sequence[int]) -> None:
    cnf.add([-literal, *causes])
    for cause in causes:
        cnf.add([-cause, literal])


def _none(cnf: Formula, literals: Iterable[int]) -> None:
    for literal in literals:
        cnf.add([-literal])


def _at_most(cnf: Formula, bound: int, literals: Sequence[int]) -> None:
    """Unlike the usual counters, this one leaves none of its own variables free."""
    if bound >= len(literals):
        return
    if bound == 1 and len(literals) <= _PAIRWISE_UP_TO:
        cnf.at_most_one(literals, _PAIRWISE_UP_TO)
        return
    # more_than[j] is true when more than j of the literals so far are.
    more_than: list[int] = []
    for literal in literals:
        if len(more_than) == bound:
            cnf.add([-literal, -more_than[-1]])
        before = more_than
        more_than = [cnf.auxiliary() for _ in range(min(len(before) + 1, bound))]
        for j, now in enumerate(more_than):
            already = before[j : j + 1]
            needed = [literal, *before[j - 1 : j]] if j else [literal]
            cnf.add([*(-each for each in needed), now])
            for each in needed:
                cnf.add([-now, *already, each])
            if already:
                cnf.add([-already[0], now])
