"""Run: python -m benchmarks.ten_times [--seed N] [INTERFACE ...]"""

import tempfile
from collections import defaultdict
from pathlib import Path

import click

from benchmarks.ten_times import api, command, library, page
from benchmarks.ten_times.features import Feature
from benchmarks.ten_times.inputs import Inputs

INTERFACES = {"library": library, "command": command, "api": api, "page": page}
SCALES = 1, 10


def format_cell(durations: list[float]) -> str:
    return " → ".join(f"{1000 * duration:,.{int(duration < 0.01)}f}" for duration in durations)


@click.command()
@click.argument("interfaces", nargs=-1, type=click.Choice(list(INTERFACES)))
@click.option("--seed", default=1, help="Random seed for the generated Wars, photos and cards.")
def main(interfaces: tuple[str, ...], seed: int) -> None:
    """Time every feature at a typical input size and at ten times that."""
    interfaces = interfaces or tuple(INTERFACES)
    durations: dict[Feature, dict[str, list[float]]] = {feature: defaultdict(list) for feature in Feature}
    with tempfile.TemporaryDirectory() as directory:
        for scale in SCALES:
            inputs = Inputs(Path(directory, str(scale)), scale, seed)
            for name in interfaces:
                for feature, duration in INTERFACES[name].measure_features(inputs):
                    durations[feature][name].append(duration)
    print("| Milliseconds, typical size → ten times it |", *(f"{name} |" for name in interfaces))
    print("|---|" + "--:|" * len(interfaces))
    for feature, row in durations.items():
        if row:
            print(f"| {feature.value} |", *(f"{format_cell(row[name])} |" for name in interfaces))


if __name__ == "__main__":
    main()
