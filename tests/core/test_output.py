import csv
import errno
from pathlib import Path
from xml.etree import ElementTree

import pytest

from encoders.core import tables
from encoders.core.errors import StorageError
from encoders.core.fingerprint import dependencies
from encoders.core.pictures import bar_chart, stack
from encoders.core.storage import atomic_file, write_text


def test_a_full_disk_is_a_clear_error_and_the_old_file_stays(tmp_path):
    path = tmp_path / "summary.csv"
    write_text(path, "old")
    with pytest.raises(StorageError, match=r"summary\.csv.*No space"), atomic_file(path) as file:
        file.write("half of the n")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(path.name, "old")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_device_is_written_to_and_not_replaced():
    with pytest.raises(StorageError, match="No space"):
        write_text(Path("/dev/full"), "text")


def test_csv_text_stays_text_and_numbers_stay_exact(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_ROWS_AT_A_TIME", 2)
    rows = [{"text": "=1+1", "n": 2**60 + 1}, {"text": 'a,"b"\nc'}, {"text": " @x", "n": -1}]
    tables.write_table(tmp_path / "t.csv", rows)
    with (tmp_path / "t.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["text", "n"],
            ["'=1+1", "1152921504606846977"],
            ['a,"b"\nc', ""],
            ["' @x", "-1"],
        ]


def test_svg_text_stays_text():
    charts = [bar_chart("<script>&", {"</text>": n, "none": 0}, logarithmic=True) for n in (1, 3)]
    root = ElementTree.fromstring(stack(charts).as_svg())
    assert list(root.itertext()).count("</text>") == 2


def test_a_fingerprint_follows_late_imports_and_nothing_else():
    found = dependencies("encoders.engine.solve")
    assert {"encoders.symmetry.graphs", "encoders.sat.models"} <= found
    assert not any(module.startswith(("encoders.cli", "encoders.happy")) for module in found)
