import pytest

from encoders.core.errors import CheckFailed
from encoders.happy.model import pile_of


def test_a_piece_is_never_placed_more_often_than_the_pile_holds_it():
    pile = pile_of(5, [0b0100, 0b0100], "twins")
    assert [each.piece.number for each in pile.placed((0, 0))] == [1, 2]
    with pytest.raises(CheckFailed, match="more often"):
        pile.placed((0, 0, 0))
