# The exact cube-set counts, in shards.

from encoders.pipeline.counts import COUNT_NAME, COUNTS, READINGS_OF_TARGET, ExactCount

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
        do_step(output, log, resources)


rule add_up_shards:
    input:
        needs(lambda w: ExactCount.named(w.exact).total()),
    output:
        COUNTS / "{exact}/total.json",
    log:
        "logs/cube_sets/{exact}.log",
    localrule: True
    run:
        do_step(output, log, resources)


for target in READINGS_OF_TARGET:

    rule:
        """The exact count: under the default reading, under all six, or of distinct pieces."""
        name:
            target
        input:
            all_of(target),
