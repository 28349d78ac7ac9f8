"""The summary and the page, and the last rule, which fails the run if an expectation is not met."""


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
        lambda wildcards: rules.summary.output if wildcards.group == "all" else [],
    output:
        touch(passed("{group}")),
    params:
        names=lambda wildcards: GROUPS[wildcards.group],
    shell:
        "{JOB} check {params.names:q}"


onsuccess:
    shell("{JOB} report --if-stale")


onerror:
    shell("{JOB} report --if-stale || true")
