"""The targets of the count, at size 3."""

import json
import subprocess
import sys

import pandas as pd
import pytest

pytestmark = pytest.mark.slow

CONFIG = """
cube_sets: {size: 3, shards: 3}
puzzles:
  few: {kind: pieces, size: 3}
  solid: {kind: sets, size: 3, side: solid, extended: true, expect: {cube_and_mat_sets: 519}}
"""


def run(home, *targets):
    command = [sys.executable, "-m", "encoders", "run", "--cores", "2", *targets]
    return subprocess.run(command, cwd=home, capture_output=True, text=True)


def stamps(home):
    return {path: path.stat().st_mtime_ns for path in home.glob("results/cube_sets/*/*/sh*.json")}


def test_shards_are_kept_and_a_damaged_one_is_named(tmp_path):
    (tmp_path / "config.yaml").write_text(CONFIG)
    assert run(tmp_path, "cube_sets_all").returncode == 0
    table = pd.read_csv(tmp_path / "results/cube_sets.csv", index_col=["side", "rim"])
    assert (len(table), table.loc[("solid", "framed"), "cube_and_mat_sets"]) == (6, 519)
    assert json.loads((tmp_path / "results/solid/result.json").read_text())["cube_sets"] == 522
    assert "Nothing to be done" in run(tmp_path, "cube_sets_all").stderr

    damaged, *whole = sorted(stamps(tmp_path))
    damaged.write_text(damaged.read_text()[:-9])
    failed = run(tmp_path, "cube_sets_all")
    assert failed.returncode != 0
    assert "shard-1.json: this is no shard, or a damaged one" in failed.stderr

    damaged.unlink()
    before = stamps(tmp_path)
    assert run(tmp_path, "cube_sets_all", "all").returncode == 0
    assert [stamps(tmp_path)[path] for path in whole] == [before[path] for path in whole]
    assert len(pd.read_csv(tmp_path / "results/cube_sets.csv")) == 6
    assert len(pd.read_csv(tmp_path / "results/pieces.csv")) == 8


@pytest.mark.parametrize("setting", ["size: 6", "shards: 0", "shards: 1001", "shard: 3"])
def test_a_wrong_setting_is_refused(tmp_path, setting):
    (tmp_path / "config.yaml").write_text(CONFIG.replace("size: 3, shards: 3", setting))
    refused = run(tmp_path, "cube_sets")
    assert refused.returncode == 2
    assert "line 2: cube_sets" in refused.stderr
