"""One skeleton from each orbit under the symmetries and the relabellings together.

A filling is kept if no symmetry that keeps its pattern, with any relabelling, makes it smaller.
"""

from typing import Any

import numpy as np

from encoders.core.compiled import lowest_bit, part, popcount
from encoders.cubesets.kernel.flags import (
    ACROSS,
    EDGE_FLAG,
    EDGE_FLAGS,
    EDGE_OF,
    EDGES,
    READING_OF,
    SYMMETRIES,
)
from encoders.cubesets.kernel.masks import equal_bytes
from encoders.cubesets.kernel.workspace import GROUP, KEPT_TABLES, Work

_MOVED_EDGE = np.ascontiguousarray(EDGE_OF[SYMMETRIES[:, EDGE_FLAG]])
_MOVED_READING = np.ascontiguousarray(READING_OF[SYMMETRIES[:, EDGE_FLAG]])


@part
def gather_group(work: Work, batch: Any, filling: int) -> int:
    """Take the batch's next orbits, from this filling on. Return the filling after the last."""
    # Skeletons from one such run never want the same slot for different tables.
    count, stop = 0, min(batch.stop, (filling | KEPT_TABLES - 1) + 1)
    while count < GROUP and filling < stop:
        edges = work.edges[count]
        for edge in range(EDGES):
            digit = filling >> batch.shift[edge] & (1 << batch.bits[edge]) - 1
            edges[edge] = work.listed[batch.first[edge] + digit & 15]
        work.stabiliser[count] = _stabiliser_if_least(work, edges, batch.keepers, batch.stabiliser)
        count += work.stabiliser[count] != 0
        filling += 1
    work.skeletons = count
    return filling


@part
def _stabiliser_if_least(work: Work, edges: Any, keepers: int, stabiliser: int) -> int:
    """How many pairs of a symmetry and a relabelling keep the skeleton; 0 if one makes it less."""
    while keepers:
        symmetry = lowest_bit(keepers)
        keepers &= keepers - 1
        met = names = 0
        for edge in range(EDGES):
            word = work.read[_MOVED_READING[symmetry, edge], edges[_MOVED_EDGE[symmetry, edge]]]
            if not met >> work.class_of[word] & 1:
                names |= work.least_names[word, popcount(met & work.kindred[word])]
                met |= 1 << work.class_of[word]
            least = names >> 4 * word & 15
            if least < edges[edge]:
                return 0
            if least > edges[edge]:
                break
        else:
            stabiliser += work.keeping[met]
    return stabiliser


@part
def match_sides(work: Work) -> None:
    """Note the word of every flag, and in which skeletons each two flags fit."""
    for edge in range(EDGES):
        for reading in range(4):
            words = work.word[EDGE_FLAGS[edge, reading]]
            for skeleton in range(work.skeletons):
                words[skeleton] = work.read[reading, work.edges[skeleton, edge]]
    work.everyone = -1 if work.skeletons == GROUP else (1 << work.skeletons) - 1
    for edge in range(EDGES):
        _match_edge(work, edge)


@part
def _match_edge(work: Work, edge: int) -> None:
    """Two flags that fit still do when both are reversed, or both taken across their edges."""
    flags = EDGE_FLAGS[edge]
    for reading in range(4):
        work.partners[flags[reading]] = 0
    for other in range(EDGES):
        for relation in range(4):
            among = equal_bytes(work.word, ACROSS[flags[0]], EDGE_FLAGS[other, relation])
            among &= work.everyone
            if among:
                for reading in range(4):
                    partner = EDGE_FLAGS[other, relation ^ reading]
                    work.fit[flags[reading], partner] = among
                    work.partners[flags[reading]] |= 1 << partner
