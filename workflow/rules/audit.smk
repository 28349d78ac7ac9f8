# Independent checks of the exact counts, and their published copies.

from encoders.pipeline.audit import check_step, give_verdict


rule audit_check:
    input:
        needs(lambda wildcards: check_step(wildcards.check)),
    output:
        "results/audit/{check}.json",
    log:
        "logs/audit/{check}.log",
    resources:
        runtime=60,
    run:
        do_step(output, log, resources)


rule audit:
    """Write results/audit.csv, give the verdict, and fail if a check does."""
    input:
        all_of("audit"),
        table="results/audit.csv",
    log:
        "logs/audit/verdict.log",
    localrule: True
    run:
        do(partial(give_verdict, Path(input.table)), log, resources)


for target, prefix in {"published": "", "published_distinct": "distinct_"}.items():

    rule:
        """Copy the audited counts to results/published/, if every check has passed."""
        name:
            target
        input:
            all_of(target),
            lambda _, of=prefix: [count.total_file for count in targets().audited(of)],
            table=SHARED_FILES[f"{prefix}audit_table"][0],
        log:
            f"logs/audit/{target}.log",
        localrule: True
        params:
            prefix=prefix,
        run:
            do(
                partial(targets().publish, params.prefix, Path(input.table)),
                log,
                resources,
            )
