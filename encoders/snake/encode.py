"""The folds of a snake as a formula. With every joint left open, they are all Hamiltonian paths."""

from collections.abc import Iterable
from functools import partial

from encoders.sat.formula import Encoding, Formula, Model, Variables
from encoders.snake.model import ANY, Fold, Snake, Target, any_snake, ways_on

Placed = Variables[tuple[int, int]]

# Pairwise clauses propagate fastest, but their number grows with the cube of the length.
_PAIRWISE_UP_TO = 32
_PREFIX_TO_SPLIT_ON = 8


def encode(snake: Snake, target: Target, break_symmetry: bool) -> Encoding:
    """at[i, c] is true when cubelet i lies in cell c."""
    cnf = Formula()
    starts = least_cells(target) if break_symmetry else range(len(target))
    at = cnf.variables("at", placements(snake, target, starts))
    each_cubelet_in_one_cell(cnf, at, target)
    each_cell_holds_one_cubelet(cnf, at, target)
    neighbours_touch(cnf, at, target)
    joints_bend_as_strung(cnf, at, snake, target)
    if break_symmetry:
        for symmetry in target.symmetries[1:]:
            no_later_than_image(cnf, at, symmetry)
    return Encoding(
        cnf,
        projection=list(at.values()),
        decode=partial(read_fold, at),
        one_hot=True,
        split_on=[variable for (i, _), variable in at.items() if i < _PREFIX_TO_SPLIT_ON],
    )


def encode_paths(target: Target, break_symmetry: bool) -> Encoding:
    """The Hamiltonian paths. Here reversal is a symmetry too."""
    return encode(any_snake(len(target)), target, break_symmetry)


def least_cells(target: Target) -> list[int]:
    """The cells that no symmetry takes to an earlier cell."""
    return sorted({min(images) for images in zip(*target.symmetries, strict=True)})


def placements(snake: Snake, target: Target, starts: Iterable[int]) -> list[tuple[int, int]]:
    """Where each cubelet could lie if the snake could pass through itself.

    That leaves out cells of the wrong colour, and those where a straight run would meet a wall.
    """
    beside = target.beside
    if len(snake) == 1:
        return [(0, cell) for cell in starts]
    # leaving[i] holds each cell and way by which the band could leave cubelet i.
    leaving = [{(cell, way) for cell in starts for way in beside[cell]}]

    def onward(cell: int, way: int, joint: str) -> set[tuple[int, int]]:
        near = beside[cell][way]
        return {(near, turn) for turn in ways_on(joint, way) if turn in beside[near]}

    for joint in snake.word[1:-1]:
        leaving.append({after for step in leaving[-1] for after in onward(*step, joint)})
    for i in reversed(range(1, len(leaving))):
        leaving[i - 1] = {s for s in leaving[i - 1] if onward(*s, snake.word[i]) & leaving[i]}
    last = {(len(leaving), beside[cell][way]) for cell, way in leaving[-1]}
    return sorted({(i, cell) for i, steps in enumerate(leaving) for cell, _ in steps} | last)


def each_cubelet_in_one_cell(cnf: Formula, at: Placed, target: Target) -> None:
    for i in range(len(target)):
        cnf.exactly_one(_among(at, i, range(len(target))), _PAIRWISE_UP_TO)


def each_cell_holds_one_cubelet(cnf: Formula, at: Placed, target: Target) -> None:
    for cell in range(len(target)):
        cubelets = [at[i, cell] for i in range(len(target)) if (i, cell) in at]
        cnf.exactly_one(cubelets, _PAIRWISE_UP_TO)


def neighbours_touch(cnf: Formula, at: Placed, target: Target) -> None:
    for (i, cell), here in at.items():
        for neighbour in (i - 1, i + 1):
            if 0 <= neighbour < len(target):
                cnf.add([-here, *_among(at, neighbour, target.beside[cell].values())])


def joints_bend_as_strung(cnf: Formula, at: Placed, snake: Snake, target: Target) -> None:
    """Given a joint's cell and one neighbour's, the other neighbour lies as the joint allows."""
    for (i, cell), here in at.items():
        if not 0 < i < len(snake) - 1 or snake.word[i] == ANY:
            continue
        beside = target.beside[cell]
        for behind, ahead in ((i - 1, i + 1), (i + 1, i - 1)):
            for way, near in beside.items():
                if (behind, near) in at:
                    cells = [beside[w] for w in ways_on(snake.word[i], way ^ 1) if w in beside]
                    cnf.add([-here, -at[behind, near], *_among(at, ahead, cells)])


def no_later_than_image(cnf: Formula, at: Placed, symmetry: tuple[int, ...]) -> None:
    """The first cubelet that the symmetry moves, it moves to a later cell."""
    fixed = [cell for cell, image in enumerate(symmetry) if image == cell]
    lowered = [cell for cell, image in enumerate(symmetry) if image < cell]
    unless_moved: list[int] = []
    for i in range(len(fixed) + 1):
        for variable in _among(at, i, lowered):
            cnf.add([*unless_moved, -variable])
        if not (staying := _among(at, i, fixed)):
            return
        unmoved_so_far = cnf.auxiliary()
        for variable in staying:
            cnf.add([*unless_moved, -variable, unmoved_so_far])
        unless_moved = [-unmoved_so_far]


def read_fold(at: Placed, model: Model) -> Fold:
    return tuple([cell for _, cell in at.chosen(model)])


def _among(at: Placed, cubelet: int, cells: Iterable[int]) -> list[int]:
    """The variables for the cubelet in those of the cells where it could lie."""
    return [at[cubelet, cell] for cell in cells if (cubelet, cell) in at]
