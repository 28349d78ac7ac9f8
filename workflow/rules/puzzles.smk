# The jobs of each puzzle. A task file changes with the entry, its files and the code behind it.


rule part:
    """One part of an enumeration that config splits."""
    input:
        task_file("{name}"),
    output:
        "results/{name}/parts/{part}/part.json",
    log:
        "results/{name}/parts/{part}.log",
    shell:
        "{JOB} part {wildcards.name:q} {wildcards.part} 2>&1 | tee {log:q} >&2"


rule puzzle:
    """Solve one puzzle, or merge its parts, and write its result files."""
    input:
        task=task_file("{name}"),
        parts=parts_of,
        shards=lambda wildcards: SHARDS.get(wildcards.name, []),
    output:
        "results/{name}/solutions.csv",
        "results/{name}/solutions.txt",
        "results/{name}/result.json",
        "results/{name}/record.json",
    log:
        "results/{name}/log.txt",
    shell:
        "{JOB} solve {wildcards.name:q} {input.shards:q} 2>&1 | tee {log:q} >&2"
