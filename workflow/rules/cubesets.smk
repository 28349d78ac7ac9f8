# The exact cube-set counts, in shards.

from encoders.pipeline.counts import COUNT_NAME, COUNTS, ExactCount

# Room for all six readings on a slow node.
MINUTES_AT_SIZE_6 = 1440


def minutes_for_shard(wildcards):
    count = ExactCount.named(wildcards.exact)
    return 30 + MINUTES_AT_SIZE_6 // count.parts * (count.size == 6)


wildcard_constraints:
    exact=COUNT_NAME,


rule shard:
    input:
        needs(lambda w: ExactCount.named(w.exact).shard(int(w.part))),
    output:
        COUNTS / "{exact}/shard-{part}.json",
    log:
        COUNTS / "{exact}/shard-{part}.log",
    resources:
        mem_mb=500,
        runtime=minutes_for_shard,
    run:
        do_step(output, log)


rule add_up_shards:
    input:
        needs(lambda w: ExactCount.named(w.exact).total()),
    output:
        COUNTS / "{exact}/total.json",
    log:
        "logs/cube_sets/{exact}.log",
    localrule: True
    run:
        do_step(output, log)


rule cube_sets:
    """The exact count under the default reading."""
    input:
        all_of("cube_sets"),


rule cube_sets_all:
    """The exact count under all six readings, in one pass."""
    input:
        all_of("cube_sets_all"),


rule cube_sets_distinct:
    """The exact count of sets whose six pieces all differ, under the default reading."""
    input:
        all_of("cube_sets_distinct"),
