"""A job's work is its own: no other run, config or release may get in its way."""

import os
import shutil
import signal
import subprocess
import tarfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from encoders.core.errors import CheckFailed
from tests.pipeline.runs import (
    command,
    project_here,
    run,
    run_here,
    set_up,
    stamps,
    succeed,
    summary,
)

ONE_FOLD, TEN_FOLDS = "ESCSCSCSCCCCSCSCCCSCCSCCCSE", "ESCCCCCCCCCSCCCCCCCSCSCCCCE"
SNAKE = "puzzles: {mine: {kind: snake, snake: snake.txt, cross_check: false, expect: {unique: 10}}}"


@contextmanager
def paused_run(home):
    """A run that is held still in the middle of a job, and has finished when the block is left."""
    process = subprocess.Popen(
        command(), cwd=home, start_new_session=True, stderr=subprocess.DEVNULL
    )
    while not (home / "results/mine/formula.cnf").exists():
        assert process.poll() is None
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGSTOP)
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGCONT)
        process.wait()


def test_neither_a_dry_run_nor_a_refused_run_disturbs_a_live_one(tmp_path):
    home = set_up(tmp_path, SNAKE)
    (home / "snake.txt").write_text(ONE_FOLD)
    (home / "other.yaml").write_text("puzzles: {mine: {kind: snake, snake: ECCCCCCE}}")
    with paused_run(home) as live:
        before = stamps(home, "results/**/*")
        succeed(home, "--config", "other.yaml", "--dry-run")
        (home / "snake.txt").write_text(TEN_FOLDS)
        assert "cannot be locked" in run(home).stderr
        assert stamps(home, "results/**/*") == before
    assert live.returncode == 1
    assert summary(home).loc["mine", ["raw", "matches_expected"]].tolist() == [48, False]
    succeed(home)
    assert summary(home).loc["mine", ["raw", "matches_expected"]].tolist() == [480, True]


@pytest.mark.parametrize(
    "entry",
    [
        "{kind: pieces, size: 3, engine: search}",
        pytest.param("{kind: pieces, size: 3, split: 2, certify: true}", marks=pytest.mark.slow),
    ],
)
def test_a_worker_reads_no_config(tmp_path, entry):
    """The bundled config has a `blue` too, whose keys this kind would refuse."""
    (tmp_path / "mine.yaml").write_text(f"puzzles: {{blue: {entry}}}")
    cluster = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", "bash submit"]
    (tmp_path / "submit").write_text('bash "$1" >&2; echo $$')
    succeed(
        tmp_path,
        *("--config", "mine.yaml", "--jobs", "2", *cluster),
        *("--seconds-between-status-checks", "1"),
    )
    assert summary(tmp_path).unique.to_dict() == {"blue": 8}


def test_a_results_folder_of_the_first_release_carries_on(tmp_path):
    home = shutil.copytree(Path(__file__).parent / "data/release-0.1.0", tmp_path / "home")
    parts = stamps(home, "results/few/parts/*/*")
    succeed(home)
    assert stamps(home, "results/few/parts/*/*") == parts
    assert summary(home).loc["few", ["unique", "cross_checked"]].tolist() == [8, True]
    assert (home / "results/few/formula.cnf").exists()


def test_a_results_folder_of_the_second_release_carries_on(tmp_path, monkeypatch):
    """Release 32e582c ran all its entries. One part of each is then lost."""
    with tarfile.open(Path(__file__).parent / "data/32e582c.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    for part in tmp_path.glob("results/*/parts/2"):
        shutil.rmtree(part)
    kept = stamps(tmp_path, "results/*/parts/1/*") | stamps(tmp_path, "results/slow/*.*")
    run_here()
    assert kept.items() <= stamps(tmp_path, "results/**/*").items()
    project = project_here()
    assert all(project.outcome(name).matches_expected for name in project.group("all"))
    # A share of a search did not name its puzzle then.
    shutil.copy("blue.txt", "red.txt")
    with pytest.raises(CheckFailed, match="searched: unique: expected 263, computed 1128"):
        run_here(["searched"])


MISHAPS = """
import signal
from encoders.pipeline.stages import find

def run(entry, sound=find.run):
    if entry.name == "killed":
        signal.raise_signal(signal.SIGKILL)
    if entry.name == "crashed":
        raise MemoryError
    return sound(entry)

find.run = run
"""


def test_a_job_that_is_killed_or_crashes_is_shown_as_failed(tmp_path, monkeypatch):
    moves = {"killed": "R", "crashed": "U", "sound": "F", "refused": "Q"}
    entries = (f"{name}: {{kind: rubik-apply, moves: {move}}}" for name, move in moves.items())
    home = set_up(tmp_path, f"puzzles: {{{', '.join(entries)}}}")
    (home / "site").mkdir()
    (home / "site/sitecustomize.py").write_text(MISHAPS)
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(home / "site"))
        done = run(home)
    assert done.returncode == 1
    problems = summary(home)["problem"].dropna()
    assert "Q" in problems.pop("refused")
    assert problems.keys().tolist() == ["killed", "crashed"]
    for name, problem in problems.items():
        assert problem == f"a job crashed or was killed; see logs/{name}/find.log"
        assert f"error: {name}: {problem}" in done.stderr
        assert problem in (home / "results/index.html").read_text("utf-8")
    assert run(home).returncode == 1
    assert summary(home)["problem"].dropna().keys().tolist() == ["refused"]
