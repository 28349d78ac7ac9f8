"""Running the real workflow in a folder of its own."""

import logging
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd

from encoders.core.errors import CensusError
from encoders.pipeline.config import read_config
from encoders.pipeline.project import Project
from tests.paths import PUZZLES


def command(*arguments):
    return [sys.executable, "-m", "encoders", "run", "--cores", "2", *arguments]


def run(home, *arguments):
    return subprocess.run(command(*arguments), cwd=home, capture_output=True, text=True)


def succeed(home, *arguments):
    done = run(home, *arguments)
    assert done.returncode == 0, done.stderr
    return done


def summary(home):
    return pd.read_csv(home / "results/summary.csv", index_col="name")


def stamps(home, pattern="results/**/solutions.csv"):
    files = (path for path in home.glob(pattern) if path.is_file())
    return {path.relative_to(home).as_posix(): path.stat().st_mtime_ns for path in files}


def rewritten(home, before):
    return sorted(path for path, when in stamps(home).items() if before.get(path) != when)


def set_up(home, config):
    for name in ("blue.txt", "red.txt"):
        shutil.copy(PUZZLES / name, home)
    (home / "config.yaml").write_text(config)
    return home


def project_here():
    return Project(*read_config([Path("config.yaml")]))


def run_stage(project, name, stage):
    try:
        project.steps[name][stage].do()
    finally:
        logging.getLogger("encoders").setLevel(logging.INFO)


def run_here(names=None):
    """What the rules do, in this process and its folder. Returns the stages that were run."""
    project, ran, has_failed = project_here(), [], False
    jobs = {
        name: {stage: project.steps[name][stage] for stage in (*entry.stages, "tabulate")}
        for name, entry in project.entries.items()
        if name in (names or project.group("all"))
    }
    planned = [step for steps in jobs.values() for step in steps.values()]
    due = {step.file for step in planned if not project.judge.is_done(step)}
    project.start({step.file for step in planned})
    for name, steps in jobs.items():
        try:
            for stage in (stage for stage, step in steps.items() if step.file in due):
                steps[stage].file.unlink(missing_ok=True)
                if stage == "certify":
                    shutil.rmtree(Path("results", name, "certificate"), ignore_errors=True)
                run_stage(project, name, stage)
                ran.append(stage)
        except CensusError:
            has_failed = True
    project.finish(planned, has_failed)
    return ran
