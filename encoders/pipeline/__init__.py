"""What the Snakemake workflow runs: the config, the jobs and the final check."""
