"""Timing of function calls and Python subprocesses."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

type Workload = Callable[[], object]
ATTRITION_ARGUMENTS = ("-m", "attrition_tabletop")


def measure_seconds(workload: Workload, clock: Callable[[], float] = time.perf_counter) -> float:
    start_time = clock()
    workload()
    return clock() - start_time


def measure_min_seconds(workload: Workload, max_rounds: int = 5, budget_seconds: float = 1.0) -> float:
    """Return the shortest duration of up to `max_rounds` runs. No run starts after `budget_seconds`."""
    durations = [measure_seconds(workload)]
    while len(durations) < max_rounds and sum(durations) < budget_seconds:
        durations.append(measure_seconds(workload))
    return min(durations)


def print_comparison(workloads: dict[str, Workload], round_count: int) -> None:
    """Run `workloads` interleaved, and print the shortest duration of each and its ratio to the first's."""
    round_durations = [
        [measure_seconds(workload) for workload in workloads.values()] for _ in range(round_count)
    ]
    min_durations = [min(durations) for durations in zip(*round_durations, strict=True)]
    for name, duration in zip(workloads, min_durations, strict=True):
        print(f"{name:28}{1000 * duration:6,.0f} ms {duration / min_durations[0]:5.1f}x")


def create_python_workload(working_directory: Path, *arguments: str) -> Workload:
    """Return a workload that runs Python in a new process, with bytecode caching as in an installation."""
    environment = {**os.environ, "ATTRITION_CONFIG": str(working_directory)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return lambda: subprocess.run(
        [sys.executable, *arguments], cwd=working_directory, env=environment, check=True, capture_output=True
    )
