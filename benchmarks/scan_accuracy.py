"""Recall and precision on labelled photos, for each source.

python -m benchmarks.scan_accuracy [--failures] [--mirrored] [DIRECTORY...]

A directory holds photos and a labels.csv of `file,cards`; a file name starts with its source and a dash.
A suit of `?` matches any. By default: table, spread and european in ATTRITION_TEST_DATA/photos, each
also mirrored.
"""

import os
import sys
from bisect import bisect
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from scanner import Scan, Sighting, scan
from scanner.native.photos import load_photo
from training.photo_labels import load_labels

CONFIDENCE_BANDS = (0, 0.95, 0.99, 0.999)


def compare_with_labels(result: Scan, labels: list[str]) -> tuple[list[str], list[Sighting]]:
    """Return the labels that were missed, and the sightings that match no label."""
    missed, wrong = list(labels), []
    for sighting in result.cards:
        names = sighting.card.code, sighting.card.rank.symbol + "?"
        match = next((name for name in names if name in missed), None)
        if match:
            missed.remove(match)
        else:
            wrong.append(sighting)
    return missed, wrong


def measure_accuracy(
    directory: Path, print_failures: bool = False, is_mirrored: bool = False
) -> tuple[dict[str, Counter[str]], dict[float, list[tuple[float, bool]]]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    bands = defaultdict(list)
    for path, labels in load_labels(directory):
        pixels = load_photo(path).pixels
        result = scan(np.ascontiguousarray(pixels[:, ::-1]) if is_mirrored else pixels)
        missed, wrong = compare_with_labels(result, labels)
        offered = {card.code for doubt in result.unsure for card in doubt.candidates}
        photo_counts = {
            "photos": 1,
            "cards": len(labels),
            "right": len(labels) - len(missed),
            "wrong": len(wrong),
        }
        photo_counts |= {"unsure": len(result.unsure), "offered": len(offered.intersection(missed))}
        for source in (path.name.partition("-")[0], "all"):
            counts[source].update(photo_counts)
        for sighting in result.cards:
            band = CONFIDENCE_BANDS[bisect(CONFIDENCE_BANDS, sighting.confidence) - 1]
            bands[band].append((sighting.confidence, sighting not in wrong))
        if print_failures and (missed or wrong):
            doubts = [f"{doubt.candidates[0]}:{doubt.chances[0]:.2f}" for doubt in result.unsure]
            false = [f"{sighting.card}:{sighting.confidence:.3f}" for sighting in wrong]
            print(" ", path.name, "missed", *missed, "| wrong", *false, "| unsure", *doubts)
    return counts, bands


def print_report(directory: Path, print_failures: bool, is_mirrored: bool) -> None:
    print(directory.name, "mirrored" * is_mirrored)
    counts, bands = measure_accuracy(directory, print_failures, is_mirrored)
    for source, count in sorted(counts.items(), key=lambda item: item[0] == "all"):
        recall = count["right"] / count["cards"]
        precision = count["right"] / max(1, count["right"] + count["wrong"])
        print(
            f"  {source:8}{count['photos']:4} photos{count['cards']:5} cards  "
            f"recall {recall:6.1%}  "
            f"precision {precision:6.1%}  wrong {count['wrong']}  "
            f"unsure {count['unsure']} ({count['offered']} offer a missed card)"
        )
    for band, results in sorted(bands.items()):
        claimed, right = (sum(column) / len(results) for column in zip(*results, strict=True))
        print(
            f"  confidence from {band:<5}: {len(results):4} cards, claimed {claimed:.2%}, right {right:.2%}"
        )


def main(*arguments: str) -> None:
    directories = [Path(argument) for argument in arguments if not argument.startswith("--")]
    if not directories and "ATTRITION_TEST_DATA" not in os.environ:
        print("Skipped: ATTRITION_TEST_DATA does not name a directory of labelled photos.")
        return
    runs = [(directory, "--mirrored" in arguments) for directory in directories] or [
        (Path(os.environ["ATTRITION_TEST_DATA"], "photos", name), is_mirrored)
        for name in ("table", "spread", "european")
        for is_mirrored in (False, True)
    ]
    for directory, is_mirrored in runs:
        print_report(directory, "--failures" in arguments, is_mirrored)


if __name__ == "__main__":
    main(*sys.argv[1:])
