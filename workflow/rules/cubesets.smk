# The exact cube-set counts, in shards, and the tables of pieces and sets.

from encoders.cubesets.shards import LARGEST_EXACT, chosen_readings, kernel_version

SETS_JOB = f"{PYTHON} -m encoders.cubesets.jobs"
# Named after the kernel, so shards outlive every other edit and never mix with another's.
COUNTS = f"results/cube_sets/{kernel_version()}"
COMPILED = f"{COUNTS}/compiled"
COUNT_NAME = "{size}-{readings}-{shards}"
SETS_TABLE = "results/cube_sets.csv"

LONG_SIZE = int(SETTINGS.get("cube_sets", {}).get("size", LARGEST_EXACT))
LONG_SHARDS = int(SETTINGS.get("cube_sets", {}).get("shards", 24))
DEFAULT_COUNT = f"{LONG_SIZE}-default-{LONG_SHARDS}"
FULL_COUNT = f"{LONG_SIZE}-all-{LONG_SHARDS}"
SMALL_COUNTS = ["3-all-1", "4-all-1"]


def total(count):
    return f"{COUNTS}/{count}/total.json"


def shards_of(wildcards):
    folder = f"{COUNTS}/{COUNT_NAME.format(**wildcards)}"
    return [f"{folder}/shard-{i + 1}.json" for i in range(int(wildcards.shards))]


def entries_of(kind, names):
    return [name for name in names if ENTRIES[name].task.kind == kind]


def count_behind(puzzle):
    """The count that answers an entry, if it asks for a whole exact count."""
    size = puzzle.get("size", LARGEST_EXACT + 1)
    if (
        size > LARGEST_EXACT
        or puzzle["method"] != "exact"
        or puzzle["shard"]
        or puzzle["shards"]
    ):
        return None
    if size not in (LONG_SIZE, LARGEST_EXACT):
        return f"{size}-all-1"
    is_default = (size, puzzle["side"], puzzle["rim"]) in chosen_readings(
        size, "default"
    )
    return f"{size}-{'default' if is_default else 'all'}-{LONG_SHARDS}"


BEHIND = {n: count_behind(ENTRIES[n].task.puzzle) for n in entries_of("sets", ENTRIES)}
SHARDS.update({name: [total(count)] for name, count in BEHIND.items() if count})
GROUPS["cube_sets"] = [name for name in BEHIND if BEHIND[name] == DEFAULT_COUNT]
GROUPS["cube_sets_all"] = [name for name in BEHIND if BEHIND[name] == FULL_COUNT]

# The counts that each target adds to the table, beside those of its entries.
GROUP_COUNTS = {"cube_sets": [DEFAULT_COUNT], "cube_sets_all": [FULL_COUNT]}
TABLE_COMMAND = shlex.join(
    [
        "table",
        SETS_TABLE,
        COUNTS,
        *(f"{ENTRIES[n].task.digest}=results/{n}" for n in BEHIND),
    ]
)
PIECE_LISTS = entries_of("pieces", GROUPS["all"])

if entries_of("sets", GROUPS["all"]):
    DEFAULT_TABLES.append(SETS_TABLE)


def tabulated(group):
    """The file that exists once a group's counts are in the table."""
    return f"results/.plan/{group}.tabulated"


wildcard_constraints:
    size=r"\d+",
    readings="default|all",
    shards=r"\d+",


localrules:
    add_up_shards,
    sets_table,
    extend_sets_table,


rule compile_kernel:
    """Once, where each shard would otherwise do it for itself."""
    output:
        touch(COMPILED),
    shell:
        "{SETS_JOB} compile"


rule shard:
    input:
        ancient(COMPILED),
    output:
        f"{COUNTS}/{COUNT_NAME}/shard-{{part}}.json",
    log:
        f"{COUNTS}/{COUNT_NAME}/shard-{{part}}.log",
    resources:
        mem_mb=500,
        runtime=30,
    shell:
        "{SETS_JOB} shard {output} {wildcards.size} {wildcards.readings} {wildcards.part}"
        " {wildcards.shards} 2>&1 | tee {log} >&2"


rule add_up_shards:
    input:
        shards_of,
    output:
        total(COUNT_NAME),
    shell:
        "{SETS_JOB} total {output} {wildcards.size} {wildcards.readings} {input}"


rule sets_table:
    """Every count that is finished, so a quick run keeps the rows of a long one."""
    input:
        [total(count) for count in SMALL_COUNTS],
        records(entries_of("sets", GROUPS["all"])),
    output:
        SETS_TABLE,
    params:
        command=TABLE_COMMAND,
    shell:
        "{SETS_JOB} {params.command}"


rule extend_sets_table:
    input:
        lambda wildcards: list(map(total, GROUP_COUNTS.get(wildcards.group, []))),
        lambda wildcards: records(entries_of("sets", GROUPS[wildcards.group])),
    output:
        touch(tabulated("{group}")),
    params:
        command=TABLE_COMMAND,
    shell:
        "{SETS_JOB} {params.command}"


if PIECE_LISTS:
    DEFAULT_TABLES.append("results/pieces.csv")

    rule pieces_table:
        """The pieces of the config's first list."""
        input:
            f"results/{PIECE_LISTS[0]}/solutions.csv",
        output:
            "results/pieces.csv",
        localrule: True
        shell:
            "{SETS_JOB} copy {output} {input:q}"


rule cube_sets:
    """The exact count under the default reading."""
    input:
        tabulated("cube_sets"),
        passed("cube_sets"),


rule cube_sets_all:
    """The exact count under all six readings, in one pass."""
    input:
        tabulated("cube_sets_all"),
        passed("cube_sets_all"),
