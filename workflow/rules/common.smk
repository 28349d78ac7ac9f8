# Reads and checks the config, and defines what the rules share.

import re
import shlex
import sys
from pathlib import Path

from encoders.core.errors import CensusError
from encoders.pipeline.config import read_config
from encoders.pipeline.launch import home_config
from encoders.pipeline.plan import PLAN, write_plan
from encoders.pipeline.task import task_file

# -P keeps a user's own scripts, such as a random.py, from standing in for libraries.
PYTHON = f"{shlex.quote(sys.executable)} -P"
JOB = f"{PYTHON} -m encoders job"


def checked_config():
    """In place of `configfile:`, which forgets the file and line that a key came from."""
    given = workflow.config_settings
    files = [] if given.replace_workflow_config else [home_config(Path())]
    try:
        checked = read_config([*files, *given.configfiles], given.config)
        if workflow.is_main_process:
            write_plan(checked.entries)
    except CensusError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    return checked


ENTRIES, SETTINGS = checked_config()

# The shard files that an entry's job merges, by the entry's name.
SHARDS = {}

# The entries that each target runs and checks.
GROUPS = {
    "all": [name for name, entry in ENTRIES.items() if not entry.extended],
    "extended": list(ENTRIES),
}

# Files beside the puzzles' own that the default run makes before its report.
DEFAULT_TABLES = []


def passed(group):
    """The file that exists once a group's entries are solved and as expected."""
    return f"results/.plan/{group}.passed"


def records(names):
    return [f"results/{name}/record.json" for name in names]


def parts_of(wildcards):
    task = ENTRIES[wildcards.name].task
    if task.split == 1:
        return []
    return [task.part_folder(part + 1) / "part.json" for part in range(task.split)]


wildcard_constraints:
    name="|".join(map(re.escape, ENTRIES)),
    part=r"\d+",
