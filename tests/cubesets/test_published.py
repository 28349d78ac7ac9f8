"""The published table, its histograms, the manual and the config must tell the same story."""

import pandas as pd
import yaml

from encoders.cubesets.assemblies import count_assemblies
from tests.paths import ROOT

PUBLISHED = ROOT / "results/published"
READING = ["size", "side", "rim"]
FIGURES = ["assemblies", "cube_sets", "cube_and_mat_sets"]


def table():
    return pd.read_csv(PUBLISHED / "cube_sets.csv", index_col=READING)[FIGURES].sort_index()


def test_the_histograms_give_the_table():
    rows = pd.read_csv(PUBLISHED / "cube_set_histograms.csv", index_col=READING)
    for figure, column in zip(FIGURES[1:], ("assemblies", "assemblies_with_mat"), strict=True):
        rows[figure], left_over = divmod(rows[column], rows["assemblies_per_set"])
        assert not left_over.any()
    assert rows.groupby(READING)[FIGURES].sum().equals(table().query("assemblies > 0"))


def test_the_manual_shows_every_published_count():
    page = (ROOT / "docs/cube-set-count.md").read_text().replace("**", "")
    assert len(table()) == 18
    for (size, side), rims in table().groupby(["size", "side"]):
        filled, framed = rims.to_numpy().tolist()
        assert framed[0] == count_assemblies(size, side)
        assert " | ".join([str(size), side, *(f"{n:,}" for n in (*framed, filled[2]))]) in page


def test_the_config_expects_the_published_headline():
    entry = yaml.safe_load((ROOT / "config.yaml").read_text())["puzzles"]["sets-5"]
    assert entry["expect"] == table().loc[5, "straight", "framed"].to_dict()
