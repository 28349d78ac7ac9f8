# The summary and the page, and the last rule, which fails the run if an expectation is not met.


localrules:
    summary,
    check,


rule summary:
    input:
        PLAN,
        records(GROUPS["all"]),
        DEFAULT_TABLES,
    output:
        "results/summary.csv",
        "results/index.html",
    shell:
        "{JOB} report"


rule check:
    input:
        PLAN,
        lambda wildcards: records(GROUPS[wildcards.group]),
    output:
        touch(passed("{group}")),
    params:
        names=lambda wildcards: GROUPS[wildcards.group],
    shell:
        "{JOB} check {params.names:q}"


onstart:
    # As --keep-going does: one puzzle's failure must not stop the others.
    workflow.scheduler.keepgoing = True


onsuccess:
    shell("{JOB} report --if-stale")


onerror:
    shell("{JOB} report --if-stale || true")
