"""Builds the reader's output from written probabilities."""

import numpy as np

from scanner.detection.labels import (
    LABEL_COUNT,
    OTHER_SUIT,
    OTHER_SYMBOL,
    SUIT_CLASS_COUNT,
    SUITS,
    SYMBOL_CLASS_COUNT,
    get_label,
    get_symbol_class,
)
from scanner.detection.marks import convert_to_detections
from scanner.detection.poses import compose_poses
from scanner.detection.reader import Detections
from scanner.detection.voting import vote_on_cards

TOP, OPPOSITE, ELSEWHERE = (100, 100, 0), (220, 260, np.pi), (900, 150, 1)
BESIDE = 200, 100, 0


def _parse_label(index):
    """A symbol or a suit of `?` is an unknown one."""
    if index[-1] == "?":
        return get_symbol_class(index[:-1]) * SUIT_CLASS_COUNT + OTHER_SUIT
    if index[0] == "?":
        return OTHER_SYMBOL * SUIT_CLASS_COUNT + SUITS.index(index[-1])
    return get_label(index[:-1], index[-1])


def create_detections(*corners, presence=0.999):
    """A corner is its x, y and angle, and the probabilities of indices such as `8S`, or `8S~` if mirrored."""
    positions = np.array([position for position, _ in corners], float)
    poses = compose_poses(
        positions[:, :2], np.full(len(corners), 40), positions[:, 2], np.zeros((len(corners), 2))
    )
    probabilities = np.full((2, len(corners), LABEL_COUNT), 1e-9)
    for row, (_, scores) in enumerate(corners):
        for name, score in scores.items():
            index = name.removesuffix("~")
            probabilities[int(index != name), row, _parse_label(index)] = score
    ordinary, mirrored = probabilities.reshape(2, len(corners), SYMBOL_CLASS_COUNT, -1).sum(3)
    return Detections(
        poses, np.full(len(corners), presence), probabilities.sum(0), mirrored / (ordinary + mirrored)
    )


def run_vote(*corners, possible=None, presence=0.999, deck=None):
    indices = create_detections(*corners, presence=presence)
    cards, unsure = vote_on_cards(convert_to_detections([]), indices, possible, deck)
    return [sighting.card.code for sighting in cards], [
        sorted(map(str, doubt.candidates)) for doubt in unsure
    ]
