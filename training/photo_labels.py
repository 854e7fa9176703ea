"""Reads the `labels.csv` of a directory of photos."""

import csv
from collections.abc import Iterator
from pathlib import Path


def load_labels(directory: Path) -> Iterator[tuple[Path, list[str]]]:
    """Yield each photo's path and card codes. A suit of `?` was not labelled."""
    with (directory / "labels.csv").open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows):
            yield directory / row["file"], row["cards"].split()
