import json
import shutil
from dataclasses import replace

import pytest

from encoders.core.budget import Budget
from encoders.core.errors import CheckFailed, InputError, StorageError
from encoders.core.storage import checksum
from encoders.engine.certificate import certify
from encoders.engine.controls import Controls
from encoders.engine.merging import Merging
from encoders.engine.parts import Recording
from encoders.engine.solve import solve
from encoders.engine.verify import verify
from tests.paths import ROOT
from tests.queens import QUEENS, Queens

KINDS = {"queens": QUEENS}
NEWER = {"queens": replace(QUEENS, encoder_version=2)}


def record_parts(home, parts, *, size=7, prove=True):
    folders = [home / str(part) for part in range(1, parts + 1)]
    for part, folder in enumerate(folders, 1):
        recording = Recording(folder, part, parts, prove=prove)
        encodings = Queens(size).encodings(recording.breaks_symmetry)
        list(recording.solutions(encodings, "cadical195", Budget()))
        recording.finish()
    return folders


@pytest.fixture(params=["whole", "split"])
def certificate(request, tmp_path):
    parts = record_parts(tmp_path / "parts", 3) if request.param == "split" else ()
    certify(QUEENS, {"size": 7}, Controls(), tmp_path / "certificate", parts)
    return tmp_path / "certificate"


def edit_lines(path, change):
    """Checksums are mended too, so that it is the mathematics that must object."""
    path.write_text("".join(change(path.read_text().splitlines(keepends=True))))
    if (path.parent / "part.json").exists():
        mended = {path.name: checksum(path)}
        edit_json(path.parent / "part.json", lambda values: values["checksums"].update(mended))


def edit_json(path, change):
    values = json.loads(path.read_text())
    change(values)
    path.write_text(json.dumps(values))


def drop_a_solution(folder):
    edit_lines(folder / "part-1/solutions-1.txt", lambda lines: lines[:-1])


def drop_a_solution_and_its_clause(folder):
    def without_last_clause(lines):
        *start, clauses = lines[0].split()
        return [f"{' '.join(start)} {int(clauses) - 1}\n", *lines[1:-1]]

    drop_a_solution(folder)
    edit_lines(folder / "part-1/blocked-1.cnf", without_last_clause)


def alter_a_solution(folder):
    def moved(lines):
        first, rest = lines[0].split(" ", 1)
        return [f"{(int(first) + 1) % 7} {rest}", *lines[1:]]

    edit_lines(folder / "part-1/solutions-1.txt", moved)


def repeat_a_solution(folder):
    edit_lines(folder / "part-1/solutions-1.txt", lambda lines: [*lines, lines[0]])


def cut_the_proof(folder):
    edit_lines(folder / "part-1/proof-1.drat", lambda lines: lines[:2])


def change_the_formula(folder):
    edit_lines(folder / "formula.cnf", lambda lines: [*lines[:-1], "-1 0\n"])


def change_a_count(folder):
    edit_json(folder / "certificate.json", lambda index: index["result"].update(unique=5))


def change_the_puzzle(folder):
    edit_json(folder / "certificate.json", lambda index: index["puzzle"].update(size=6))


def lose_a_part(folder):
    shutil.rmtree(max(folder.glob("part-*")))


def truncate_the_index(folder):
    edit_lines(folder / "certificate.json", lambda lines: lines[:5])


FAULTS = {
    drop_a_solution: "listed solutions blocked",
    drop_a_solution_and_its_clause: "does not prove",
    alter_a_solution: "differ|not a peaceful",
    repeat_a_solution: "twice",
    cut_the_proof: "does not prove",
    change_the_formula: "not the formula|blocks no solution",
    change_a_count: "unique is 5, but the recount gives 6",
    change_the_puzzle: "not the formula|damaged|not a peaceful",
    lose_a_part: "parts",
    truncate_the_index: "damaged",
}


def test_a_true_certificate_passes(certificate):
    verdict = verify(certificate, KINDS)
    assert (verdict.result.raw, verdict.result.unique, verdict.solutions) == (40, 6, 40)
    assert verdict.formulas_rebuilt


def test_an_older_encoder_is_checked_by_its_stored_formula_and_says_so(certificate):
    verdict = verify(certificate, NEWER)
    assert verdict.result.raw == 40
    assert "older encoder (version 1)" in verdict.in_words()


@pytest.mark.parametrize("kinds", [KINDS, NEWER], ids=["current", "older"])
@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_caught(certificate, fault, kinds):
    fault(certificate)
    with pytest.raises(CheckFailed, match=FAULTS[fault]):
        verify(certificate, kinds)


def test_parts_that_leave_a_cube_to_each_other_do_not_cover(tmp_path):
    certify(QUEENS, {"size": 7}, Controls(), tmp_path, record_parts(tmp_path / "parts", 2))
    cube = json.loads((tmp_path / "part-1/part.json").read_text())["formulas"][0]["cubes"][0]
    edit_json(tmp_path / "part-2/part.json", lambda part: part["formulas"][0]["cubes"].append(cube))
    with pytest.raises(CheckFailed, match="do not cover"):
        verify(tmp_path, KINDS)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_formulas_that_propagation_alone_settles(tmp_path, size):
    certify(QUEENS, {"size": size}, Controls(), tmp_path)
    assert verify(tmp_path, KINDS).result.raw == (size == 1)


@pytest.mark.parametrize("key", ["format", "encoder_version"])
def test_a_certificate_from_the_future_is_not_called_wrong(certificate, key):
    edit_json(certificate / "certificate.json", lambda index: index.update({key: 99}))
    with pytest.raises(InputError, match="upgrade"):
        verify(certificate, KINDS)


def test_a_stopped_run_leaves_the_earlier_certificate_whole(certificate):
    assert not certify(QUEENS, {"size": 8}, Controls(limit=2), certificate).complete
    assert verify(certificate, KINDS).result.raw == 40


def test_a_new_certificate_replaces_the_old_and_keeps_other_files(certificate):
    (certificate / "notes.txt").write_text("mine")
    certify(QUEENS, {"size": 5}, Controls(), certificate)
    assert verify(certificate, KINDS).result.raw == 10
    assert (certificate / "notes.txt").read_text() == "mine"


def test_a_users_file_is_never_overwritten(tmp_path):
    (tmp_path / "formula.cnf").write_text("mine")
    with pytest.raises(InputError, match="in the way"):
        certify(QUEENS, {"size": 5}, Controls(), tmp_path)


def test_merged_parts_give_the_classes_of_one_run(tmp_path):
    merging = Merging(record_parts(tmp_path, 4, size=8, prove=False))
    assert solve(Queens(8), Controls(enumerator=merging)) == solve(Queens(8), Controls())


def test_missing_damaged_and_foreign_parts_are_not_merged(tmp_path):
    ours, theirs = record_parts(tmp_path / "a", 2), record_parts(tmp_path / "b", 2, size=6)
    with pytest.raises(StorageError, match="part 1 of 2, where part 1 of 1"):
        Merging(ours[:1])
    with pytest.raises(StorageError, match="different runs"):
        Merging([ours[0], theirs[1]])
    with pytest.raises(StorageError, match="another formula"):
        solve(Queens(7), Controls(enumerator=Merging(theirs)))
    (ours[1] / "solutions-1.txt").write_text("")
    with pytest.raises(StorageError, match="checksum"):
        Merging(ours)


def test_a_stored_certificate_of_format_1_still_verifies(cli_json):
    verified = cli_json("verify", ROOT / "tests/engine/data/format-1")
    assert (verified["raw"], verified["unique"]) == (144, 3)
