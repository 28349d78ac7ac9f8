# The files that belong to no one entry, and the verdict on the run.
#
# The hooks write the summary, the sweeps' tables and the front page as any run starts and ends, so
# that they also tell of one that failed or was killed. The rules `summary` and `sweep` only see to
# it that there is a run.

from encoders.pipeline.project import PAGE, REPORT, REPORT_RECORD, SUMMARY


def sweep_tables(group):
    chosen = set(PROJECT.group(group))
    sweeps = (sweep for sweep, names in PROJECT.sweeps.items() if chosen & set(names))
    return [f"results/{sweep}/sweep.csv" for sweep in sweeps]


def showing(steps, table):
    is_done = all(map(PROJECT.judge.is_done, [PROJECT.report_step(), *steps]))
    if not is_done:
        redo(table)
    return timeless(steps, is_done)


def planned_steps():
    files = {Path(file) for each in workflow.dag.jobs for file in each.output}
    return [step for file, step in STEPS.items() if file in files]


for shared, files in SHARED_FILES.items():

    rule:
        name:
            shared
        input:
            needs(lambda _, name=shared: getattr(targets(), name)),
        output:
            files,
            SHARED_RECORDS / f"{shared}.json",
        log:
            f"logs/{shared}.log",
        localrule: True
        run:
            do_step(output, log, resources)


rule sweep:
    input:
        lambda wildcards: showing(
            PROJECT.results(PROJECT.sweeps[wildcards.sweep]),
            f"results/{wildcards.sweep}/sweep.csv",
        ),
    output:
        update(report("results/{sweep}/sweep.csv", category="Sweeps")),
    wildcard_constraints:
        sweep="|".join([*map(re.escape, PROJECT.sweeps)] or ["(?!)"]),
    localrule: True
    shell:
        "true"


rule summary:
    input:
        lambda _: showing([*targets().steps("all"), targets().viewer], SUMMARY),
        ancient(sweep_tables("all")),
    output:
        update(report(SUMMARY.as_posix(), category="Summary")),
        update(PAGE.as_posix()),
        if_deleting(REPORT_RECORD, *set(REPORT) - {SUMMARY, PAGE}),
    localrule: True
    shell:
        "true"


onstart:
    # The limit on submissions spares a cluster's queue. Here it would only start a timer for
    # every finished job, each of which plans all the waiting jobs again once a second.
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None
    # Snakemake would warn that these jobs' files have appeared since it planned.
    for each in workflow.dag.jobs:
        if each.name in ("summary", "sweep"):
            workflow.dag.reason(each).missing_output.clear()
    given = workflow.dag_settings
    with reporting():
        PROJECT.start(
            {step.file for step in planned_steps()},
            afresh=given.forceall or "enumerate" in given.forcerun,
        )


onsuccess:
    with reporting():
        PROJECT.finish(planned_steps())


onerror:
    with reporting():
        for each in workflow.scheduler.failed.intersection(workflow.dag.jobs):
            if name := each.wildcards.get("name"):
                PROJECT.note_failure(name, each.log[0])
        PROJECT.finish(planned_steps(), has_failed=True)
