"""A referee's check, on a count small enough to publish here."""

from dataclasses import replace

import pandas as pd
import pytest

from encoders.core.budget import Budget
from encoders.cubesets.audit.check import equal, write_checks
from encoders.cubesets.exact import count_shard
from encoders.cubesets.histogram import Histogram
from encoders.cubesets.model import Reading
from encoders.cubesets.published import SHARDS, publish
from encoders.cubesets.shards import add_up_files

pytestmark = pytest.mark.xdist_group("cubesets")

SOLID = Reading(3, "solid", "framed")


def published(home, shards):
    paths = [home / f"{shard.index}.json" for shard in shards]
    for shard, path in zip(shards, paths, strict=True):
        shard.write(path)
    add_up_files(paths).write(home / "total.json")
    write_checks(home / "audit.csv", [equal("A check", next(iter(shards[0].histograms)), 1, 1)])
    publish(home / "published", [home / "total.json"], home / "audit.csv", paths)
    return home / "published"


@pytest.fixture(scope="module")
def shards():
    return [count_shard([SOLID], index, 4, Budget()) for index in range(1, 5)]


def with_bins(shard, bins):
    return replace(shard, histograms={SOLID: Histogram.of(bins)})


def test_it_adds_up_and_counts_the_shards_that_were_asked_for(cli, shards, tmp_path):
    folder = published(tmp_path, shards)
    picked = cli("recount", 2, "--folder", folder)
    assert picked.exit_code == 0
    assert "4 shards add up to 519 cube and mat sets, of 522 cube sets" in picked.stdout
    assert picked.stdout.count("comes out the same") == picked.stdout.count("Shard 2 ") == 1
    assert cli("recount", "--folder", folder).stdout.count("comes out the same") == 3
    assert "they run from 1 to 4" in cli("recount", 5, "--folder", folder).stderr


def test_a_forgery_that_adds_up_is_caught_by_counting(cli, shards, tmp_path):
    first, *rest = shards[0].histograms[SOLID].bins
    most = max(rest, key=lambda row: row.mat)
    rest[rest.index(most)] = most._replace(mat=most.mat - most.raw)
    folder = published(tmp_path, [with_bins(shards[0], [first, *rest]), *shards[1:]])
    assert "518 cube and mat sets" in cli("recount", 2, "--folder", folder).stdout
    caught = cli("recount", 1, "--folder", folder)
    assert (caught.exit_code, "shard 1 comes out otherwise" in caught.stderr) == (1, True)


def test_a_set_too_many_is_caught_by_the_closed_form(cli, shards, tmp_path):
    first, *rest = shards[0].histograms[SOLID].bins
    forged = with_bins(shards[0], [first._replace(cube=first.cube + first.raw), *rest])
    caught = cli("recount", 2, "--folder", published(tmp_path, [forged, *shards[1:]]))
    assert (caught.exit_code, "the closed form is 69,150" in caught.stderr) == (1, True)


@pytest.mark.parametrize("name", ["cube_sets", "cube_set_histograms", "cube_set_solutions"])
def test_an_edited_table_is_caught(cli, shards, tmp_path, name):
    table = published(tmp_path, shards) / f"{name}.csv"
    table.write_text(table.read_text().rstrip(",\n") + "0\n")
    caught = cli("recount", "--folder", table.parent)
    assert (caught.exit_code, f"{name}.csv is not the sum" in caught.stderr) == (1, True)


def test_a_missing_or_damaged_line_is_named(cli, shards, tmp_path):
    file = published(tmp_path, shards) / SHARDS
    lines = file.read_text().splitlines(keepends=True)
    file.write_text("".join(lines[:3]))
    assert "these are missing: 4" in cli("recount", "--folder", file.parent).stderr
    file.write_text("".join([*lines[:3], lines[3][:-9]]))
    assert "line 4: this is no shard" in cli("recount", "--folder", file.parent).stderr


def test_publishing_one_size_keeps_the_others(shards, tmp_path):
    toothless = count_shard([Reading(4, "toothless", "framed")], 1, 1, Budget())
    published(tmp_path, [toothless])
    for _ in range(2):
        folder = published(tmp_path, shards)
    assert pd.read_csv(folder / "cube_sets.csv")["cube_sets"].tolist() == [522, 13_811]
    assert len(pd.read_csv(folder / "audit.csv")) == 2
    sets = pd.read_csv(folder / "cube_set_solutions.csv").groupby("size")["cube_and_mat_sets"]
    assert sets.sum().tolist() == [519, 13_804]
