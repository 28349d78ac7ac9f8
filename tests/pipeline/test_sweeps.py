import pandas as pd

from tests.pipeline.runs import set_up, succeed

CONFIG = """
puzzles:
  boxes: {kind: snakes, cross_check: false, sweep: {box: [2x2x3]}}
  cuts: {kind: cut, sweep: {pieces: [blue.txt]}}
  engines: {kind: pieces, size: 3, cross_check: false, sweep: {engine: [auto]}}
"""


def test_the_table_has_every_number_of_the_result(tmp_path):
    assert "Warning" not in succeed(set_up(tmp_path, CONFIG)).stderr
    assert pd.read_csv(tmp_path / "results/engines/sweep.csv").engine.tolist() == ["auto"]
    boxes = pd.read_csv(tmp_path / "results/boxes/sweep.csv").iloc[0]
    assert boxes[["paths", "snakes", "folds", "single_fold_snakes"]].tolist() == [1168, 17, 41, 10]
    cuts = pd.read_csv(tmp_path / "results/cuts/sweep.csv").iloc[0]
    assert cuts[["pieces", "result_pieces"]].tolist() == ["blue.txt", 6]
    assert (tmp_path / "results/cuts/pieces=blue.txt/pieces.stl").is_file()
