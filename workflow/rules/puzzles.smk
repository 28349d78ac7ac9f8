# The stages of a puzzle. Each reads the files of the one before, and leaves a record.
#
#     encode -> enumerate -> canonicalise -> cross_check -> tabulate
#                   \-> certify ------------------------------^
#
# A question that is not one enumeration goes to its classes by `find`.

from encoders.pipeline.steps import steps_of
from encoders.pipeline.entry import read_entry


def stage(pattern):
    def step(wildcards):
        name = wildcards.name
        steps = PROJECT.steps.get(name) or steps_of(read_entry(name))
        return steps[pattern.format(**wildcards)]

    return needs(step)


def viewer_and_verdict(wildcards):
    """Only a run that has a job can fail, so an entry that is not as expected always has one."""
    name = wildcards.name
    if workflow.is_main_process and PROJECT.outcome(name).faults:
        redo(PROJECT.steps[name]["tabulate"].file)
    return ancient(files_of([targets().viewer]))


rule encode:
    """The puzzle as CNF, and its cubes dealt out among the parts."""
    input:
        stage("encode"),
    output:
        "results/{name}/formula.cnf",
        directory("results/{name}/formulas"),
        "results/{name}/stages/encode.json",
        if_deleting("results/{name}/cubes.json"),
    log:
        "logs/{name}/encode.log",
    run:
        do_step(output, log, resources)


rule enumerate:
    """Every model of the formula, by blocking clauses; with `split`, one part of them."""
    input:
        stage("enumerate-{part}"),
    output:
        "results/{name}/stages/enumerate-{part}.json",
        if_deleting(directory("results/{name}/parts/{part}")),
    log:
        "logs/{name}/enumerate-{part}.log",
    run:
        do_step(output, log, resources)


rule canonicalise:
    """Replay the solutions, reduce them by the symmetries, and have networkx confirm the classes."""
    input:
        stage("canonicalise"),
    output:
        "results/{name}/classes.json",
        "results/{name}/stages/canonicalise.json",
    log:
        "logs/{name}/canonicalise.log",
    wildcard_constraints:
        name=names(lambda entry: entry.enumerated_by),
    run:
        do_step(output, log, resources)


rule find:
    """Deepening, designing, a search, an estimate, or a run with a limit."""
    input:
        stage("find"),
    output:
        "results/{name}/classes.json",
        "results/{name}/stages/find.json",
    log:
        "logs/{name}/find.log",
    wildcard_constraints:
        name=names(lambda entry: not entry.enumerated_by),
    run:
        do_step(output, log, resources)


rule certify:
    """Gather the proof that no solution is missing, and verify it."""
    input:
        stage("certify"),
    output:
        directory("results/{name}/certificate"),
        "results/{name}/stages/certify.json",
    log:
        "logs/{name}/certify.log",
    wildcard_constraints:
        name=names(lambda entry: entry.certify),
    run:
        do_step(output, log, resources)


rule cross_check:
    """Count again by search, and fail if the classes differ."""
    input:
        stage("cross_check"),
    output:
        "results/{name}/stages/cross_check.json",
    log:
        "logs/{name}/cross_check.log",
    run:
        do_step(output, log, resources)


rule tabulate:
    """The tables, the drawings and the entry's page. It never solves."""
    input:
        stage("tabulate"),
        viewer_and_verdict,
    output:
        report(
            "results/{name}/solutions.csv", category="Solutions", subcategory="{name}"
        ),
        "results/{name}/solutions.txt",
        "results/{name}/solutions.svg",
        "results/{name}/result.json",
        "results/{name}/index.html",
        "results/{name}/log.txt",
        directory("results/{name}/tables"),
        "results/{name}/record.json",
        if_deleting("results/{name}/entry.json", "results/{name}/pieces.stl"),
    log:
        "logs/{name}/tabulate.log",
    run:
        do_step(output, log, resources)
