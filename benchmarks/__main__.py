"""Prints the tables of docs/performance.md. To run one module: `python -m benchmarks snake`."""

import sys
from importlib import import_module

from benchmarks.harness import Measurement

SECTIONS = {
    "cubesets": "The cube-set count",
    "happy": "Happy Cube",
    "snake": "Snake cube",
    "rubik": "Rubik's cube",
    "engine": "The engine and the command line",
}


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(measured: Measurement) -> str:
    task, unit, ours, baseline, name = measured
    if baseline is None:
        return f"| {task} | {figure(ours)} {unit} | {name} | not run | |"
    ratio = figure(ours / baseline) if baseline else ""
    return f"| {task} | {figure(ours)} {unit} | {name} | {figure(baseline)} {unit} | {ratio} |"


for module in sys.argv[1:] or SECTIONS:
    print(f"## {SECTIONS[module]}\n")
    print("| Task | Ours | Baseline | Its figure | Ratio |\n|---|--:|---|--:|--:|")
    for measurement in import_module(f"benchmarks.{module}").measurements():
        print(row(measurement), flush=True)
    print()
