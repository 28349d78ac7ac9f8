import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

from encoders.core.budget import Budget
from encoders.rubik.corridor import narrowest_corridor
from encoders.rubik.model import conjugate, inverse, permuted
from encoders.rubik.pieces import CORNERS, EDGES, PIECES, SIDES, SLICE_EDGES
from encoders.rubik.search.store import stored
from encoders.rubik.search.tables import build_tables, coordinate, marking
from encoders.rubik.turns import ALL_TURNS, TURN_PERMUTATIONS, MoveSet, effect_of

STEPS = ALL_TURNS.steps
SEEDS = marking([CORNERS[0][:1]]), marking([EDGES[0][:1], EDGES[5][:1]])


def build(budget=None):
    pair = tuple(coordinate(seed, STEPS) for seed in SEEDS)
    return {"distances": build_tables([pair], STEPS, budget or Budget()).distances}


def test_distances_agree_with_a_plain_breadth_first_search():
    frontier = {(CORNERS[0][0], EDGES[0][0], EDGES[5][0])}
    seen, sizes, turns = set(), [], list(map(inverse, TURN_PERMUTATIONS))
    while frontier:
        sizes.append(len(frontier))
        seen |= frontier
        frontier = {(t[a], t[b], t[c]) for a, b, c in frontier for t in turns} - seen
    assert np.bincount(build()["distances"]).tolist() == sizes


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CUBECENSUS_CACHE", str(tmp_path))
    return tmp_path / "rubik" / "name"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:5000] + b"\xfe" + data[5001:],
        lambda data: data.replace(b"(12672,)", b"( 2672,)"),
    ],
)
def test_damaged_tables_are_built_again(folder, damage):
    good, path = stored("name", "key", build), folder / "key.npz"
    path.write_bytes(damage(path.read_bytes()))
    builds = []
    for _ in range(2):
        again = stored("name", "key", lambda: builds.append(1) or build())
        assert np.array_equal(again["distances"], good["distances"])
    assert builds == [1]


def test_a_cache_that_cannot_be_written_is_no_error(folder):
    folder.parent.touch()
    assert stored("name", "key", build)["distances"][0] == 0


def test_a_stopped_build_stores_nothing(folder):
    budget = Budget(0)
    with budget.watch():
        stored("name", "key", lambda: build(budget))
    assert budget.stopped == "timeout"
    assert not list(folder.glob("*"))


def test_outdated_tables_and_abandoned_drafts_are_removed(folder):
    stored("name", "old", build)
    (folder / ".half.draft").touch()
    stored("name", "new", build)
    assert [path.name for path in folder.iterdir()] == ["new.npz"]


def test_the_first_build_removes_the_tables_of_an_earlier_release(folder):
    folder.parent.mkdir()
    (earlier := folder.with_suffix(".tables")).touch()
    stored("name", "key", build)
    assert not earlier.exists()


def test_of_two_that_start_at_once_only_one_builds(folder):
    builds = []

    def slowly():
        builds.append(1)
        time.sleep(0.1)
        return {"numbers": np.arange(3)}

    with ThreadPoolExecutor(2) as pool:
        both = list(pool.map(lambda _: stored("name", "key", slowly), range(2)))
    assert [each["numbers"].tolist() for each in both] == [[0, 1, 2]] * 2
    assert builds == [1]


def test_the_corridor_holds_just_the_walks_that_end_a_first_phase():
    def ends_first_phase(cube, side):
        seen = conjugate(cube, side)
        firsts, middle = {piece[0] for piece in PIECES}, set(sum(SLICE_EDGES, ()))
        return all({seen[facelet] for facelet in marked} == marked for marked in (firsts, middle))

    move_set, position = MoveSet(tuple(range(9))), effect_of([0, 3, 7, 5])
    layers = narrowest_corridor(position, 4, move_set)
    walks = {(): next(iter(layers[0]))}
    for layer in layers:
        walks = {(*walk, s): to for walk, at in walks.items() for s, to in layer[at].items()}
    ends = {walk: permuted(position, effect_of(walk)) for walk in product(move_set.steps, repeat=4)}
    by_side = [{walk for walk in ends if ends_first_phase(ends[walk], side)} for side in SIDES]
    assert walks
    assert set(walks) in by_side
