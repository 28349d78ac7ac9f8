# Snakemake reads this by itself, since it stands beside the Snakefile.
# One puzzle's failure must not stop the others.
keep-going: true
# A job that was cut off is simply run again.
rerun-incomplete: true
# Content alone decides what is done again. The rules hide the times of what is done.
rerun-triggers: [mtime]
# The jobs are many and short: planning them with an ILP solver costs more than it saves.
scheduler: greedy
