import numpy as np
import pytest

from encoders.core.errors import CheckFailed
from encoders.core.polycube import box
from encoders.engine.controls import Controls
from encoders.engine.solve import solve
from encoders.symmetry.graphs import confirm_classes
from encoders.symmetry.group import SYMMETRIES, symmetries_of
from encoders.symmetry.orbits import orbit_of
from tests.queens import Queens


def test_the_symmetries_are_a_group_of_48_and_mirrors_have_determinant_minus_one():
    point = (1, 2, 3)
    images = {symmetry.apply(point) for symmetry in SYMMETRIES}
    assert len(images) == 48
    assert {a.apply(b.apply(point)) for a in SYMMETRIES for b in SYMMETRIES} == images
    for symmetry in SYMMETRIES:
        matrix = [symmetry.apply(tuple(axis)) for axis in np.eye(3)]
        assert symmetry.is_mirror == (np.linalg.det(matrix) < 0)


@pytest.mark.parametrize(
    ("sides", "order"), [((3, 3, 3), 48), ((2, 2, 3), 16), ((2, 3, 4), 8), ((2, 3, 1), 4)]
)
def test_the_subgroup_that_a_box_keeps(sides, order):
    kept = list(symmetries_of(box(*sides).cells))
    assert len(kept) == order
    assert kept[0] == tuple(range(len(kept[0])))


def test_a_solution_that_is_its_own_image_has_a_small_orbit():
    assert orbit_of([(2, 1), (1, 2), (2, 1), (1, 2)]) == ((1, 2), 2)


def test_networkx_confirms_true_classes_and_rejects_false_ones():
    queens = Queens(7)
    classes = list(solve(queens, Controls()).classes)
    assert confirm_classes(classes, queens.images, queens.graph) == 6
    with pytest.raises(CheckFailed, match="are the same"):
        confirm_classes([*classes, max(queens.images(classes[0]))], queens.images, queens.graph)
    with pytest.raises(CheckFailed, match="not isomorphic to its image"):
        confirm_classes(classes[:1], lambda _: classes[:2], queens.graph)
