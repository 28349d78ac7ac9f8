# Reads and checks the config, and ties the rules to their steps. Loading writes nothing.

import re
import sys
from functools import cache, partial
from pathlib import Path

from encoders.core.console import reporting
from encoders.pipeline.config import read_config
from encoders.pipeline.forking import Server
from encoders.pipeline.launch import home_config
from encoders.pipeline.project import Project
from encoders.pipeline.targets import SHARED_FILES, SHARED_RECORDS, Targets

STEPS = {}
"""Those that Snakemake has asked about, by their records."""


def checked_project():
    """In place of `configfile:`, which forgets the file and line that a key came from."""
    given = workflow.config_settings
    files = [] if given.replace_workflow_config else [home_config(Path())]
    files += given.configfiles
    with reporting():
        config = read_config(files, given.config)
    overrides = [f"--config {key}={value}" for key, value in given.config.items()]
    return Project(*config, [*map(str, files), *overrides])


# A cluster's worker reads no config: it takes its entry from entry.json.
PROJECT = checked_project() if workflow.is_main_process else Project({})
SERVER = Server(PROJECT.packages)

for folder in PROJECT.stray_folders() if workflow.is_main_process else ():
    print(f"warning: {folder} belongs to no entry of this config", file=sys.stderr)


@cache
def targets():
    return Targets(PROJECT, workflow.dag_settings.targets)


def files_of(steps):
    return [step.file.as_posix() for step in steps]


def all_of(target):
    return lambda _: files_of(targets().steps(target))


def redo(path):
    workflow.dag.forcefiles.add(Path(path).as_posix())


def settle_execution():
    """Snakemake has these settings only once it plans a run."""
    if settings := workflow.execution_settings:
        # A rule only hands its job to the server, and needs no second Snakemake for that.
        settings.use_threads = True
        if settings.no_hooks:
            raise WorkflowError("--no-hooks is refused: the hooks judge a run")


def timeless(needs, is_done):
    """The inputs of a job. If its step is done, their times do not count."""
    settle_execution()
    given = workflow.dag_settings
    is_forced = given.forceall or given.forcerun or given.forcetargets
    return ancient(files_of(needs)) if is_done and not is_forced else files_of(needs)


def needs(step_of):
    """The input function of a rule whose job does this step: it runs unless that is done."""

    def inputs(wildcards):
        step = step_of(wildcards)
        STEPS[step.file] = step
        if not workflow.is_main_process:
            return files_of(step.needs)
        if not PROJECT.judge.is_done(step):
            redo(step.file)
        return timeless(step.needs, PROJECT.judge.is_done(step))

    return inputs


def do(work, log, resources):
    if not SERVER.run(work, Path(log[0]), resources.tmpdir):
        raise WorkflowError(f"the job failed or was killed; see {log}")


def do_step(output, log, resources):
    (step,) = (STEPS[file] for file in map(Path, output) if file in STEPS)
    do(step.do, log, resources)


def if_deleting(*outputs):
    """Snakemake deletes a job's outputs before it starts, so what must be kept until then is
    declared only for --delete-all-output."""
    return list(outputs) if "--delete-all-output" in sys.argv else []


def names(wanted=bool):
    """A wildcard constraint: the names of the entries that are wanted."""
    chosen = [
        re.escape(name) for name, entry in PROJECT.entries.items() if wanted(entry)
    ]
    return "|".join(chosen or ["(?!)"]) if workflow.is_main_process else ".+"


wildcard_constraints:
    name=names(),
    part=r"\d+",
