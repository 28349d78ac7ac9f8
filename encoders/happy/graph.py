"""A solution as a graph, for networkx's second opinion on the classes."""

from typing import Any

import networkx as nx

from encoders.core.polycube import neighbours
from encoders.happy.board import Board
from encoders.happy.model import Pile
from encoders.happy.pattern import border, core, squares
from encoders.symmetry.orbits import Solution


def solution_graph(board: Board, pile: Pile, solution: Solution) -> "nx.Graph[Any]":
    """The board's cells with their adjacency, and a node for each piece, joined to its cells."""
    graph: nx.Graph[Any] = nx.Graph()
    size = board.size
    cells = [
        slot.cell(square, size) for slot in board.slots for square in core(size) + border(size)
    ]
    ends = [max(axis) for axis in zip(*cells, strict=True)]
    for cell in cells:
        # No symmetry changes these distances from the middle, and they spare VF2++ long dead ends.
        offsets = sorted((end, abs(2 * at - end)) for at, end in zip(cell, ends, strict=True))
        graph.add_node(cell, label=str(offsets))
    graph.add_edges_from(
        [(cell, near) for cell in graph for near in neighbours(cell) if near in graph]
    )
    for slot, placed in zip(board.slots, pile.placed(solution), strict=True):
        graph.add_node(slot, label=f"file {placed.piece.file}" if pile.one_each else "piece")
        covered = squares(placed.pattern, size)
        graph.add_edges_from((slot, slot.cell(square, size)) for square in covered)
    _brace(graph, board)
    return graph


def _brace(graph: "nx.Graph[Any]", board: Board) -> None:
    """Tie each vertex to its three lattice planes, and parallel planes into paths.

    A surface can bend onto itself in ways that no rigid motion does. Paths of planes can only
    change places and directions, and that is what the 48 symmetries are.
    """
    for cell in board.vertices:
        for axis, coordinate in enumerate(cell):
            level = coordinate // (board.size - 1)
            graph.add_node(("plane", axis, level), label="plane")
            graph.add_edge(("plane", axis, level), cell)
            if level:
                graph.add_edge(("plane", axis, level), ("plane", axis, level - 1))
