"""A second opinion on the classes, from graph isomorphism in networkx."""

import random
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import networkx as nx

from encoders.core.errors import CheckFailed
from encoders.symmetry.orbits import Solution

SAMPLE_SIZE = 200


def confirm_classes(
    representatives: Sequence[Solution],
    images: Callable[[Solution], Iterable[Solution]],
    graph: Callable[[Solution], Any],
) -> int:
    """Check that each representative is isomorphic to an image of itself and to no other one.

    Every node has a `label`. Above SAMPLE_SIZE classes a seeded sample is checked. Returns the
    number of classes checked.
    """
    chance = random.Random(0)
    sample = chance.sample(representatives, min(len(representatives), SAMPLE_SIZE))
    buckets: defaultdict[str, list[tuple[Solution, nx.Graph[object]]]] = defaultdict(list)
    for solution in sample:
        drawn = graph(solution)
        image = chance.choice(sorted(set(images(solution)) - {solution}) or [solution])
        if not _isomorphic(drawn, graph(image)):
            raise CheckFailed(f"networkx: {solution} is not isomorphic to its image {image}")
        bucket = buckets[_hash(drawn)]
        for other, other_drawn in bucket:
            if _isomorphic(drawn, other_drawn):
                raise CheckFailed(f"networkx: the classes of {solution} and {other} are the same")
        bucket.append((solution, drawn))
    return len(sample)


def _isomorphic(first: "nx.Graph[object]", second: "nx.Graph[object]") -> bool:
    return bool(nx.vf2pp_is_isomorphic(first, second, node_label="label"))


def _hash(graph: "nx.Graph[object]") -> str:
    with warnings.catch_warnings():
        # It warns that hashes differ between networkx versions; none is stored.
        warnings.simplefilter("ignore", UserWarning)
        return str(nx.weisfeiler_lehman_graph_hash(graph, node_attr="label", iterations=5))
