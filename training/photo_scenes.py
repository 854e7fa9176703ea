"""Training scenes from real photos. Their labels name the cards, and the scanner locates the indices."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scanner.backend import run_sync
from scanner.detection.labels import SUITS, SYMBOLS, split_labels
from scanner.detection.pipeline import detect_features
from scanner.detection.poses import compute_sizes, scale_poses
from scanner.detection.pyramid import Pyramid
from scanner.native.photos import load_photo
from training.camera import simulate_camera
from training.photo_labels import load_labels
from training.sampling import bernoulli, choice, log_uniform, sample_colour, uniform
from training.scenes import IGNORED, SCENE_PIXELS, Scene

MIN_PRESENCE, MIN_SYMBOL_PROBABILITY, MIN_UNLABELLED_SUIT_PROBABILITY = 0.5, 0.6, 0.97
MAX_UNMATCHED_PRESENCE = 0.3
"""A photo with a likelier detection that matches no label is omitted: it would be a false negative."""
MAX_OFFSET_PIXELS = 120


class AnnotatedPhoto(NamedTuple):
    path: Path
    labels: np.ndarray
    poses: np.ndarray


def _match_label(probabilities: np.ndarray, codes: list[str]) -> tuple[int, int] | None:
    """Return the classes of the only card in `codes` that has the detection's symbol and colour."""
    symbols, suits = probabilities.sum(1)[: len(SYMBOLS)], probabilities.sum(0)[: len(SUITS)]
    symbol = int(symbols.argmax())
    colour = max(("CS", "DH"), key=lambda pair: sum(suits[SUITS.index(suit)] for suit in pair))
    matches = {code[-1] for code in codes if code[:-1] == SYMBOLS[symbol] and code[-1] in colour + "?"}
    if symbols[symbol] < MIN_SYMBOL_PROBABILITY or len(matches) != 1:
        return None
    if (suit := matches.pop()) in SUITS:
        return symbol, SUITS.index(suit)
    return symbol, int(suits.argmax()) if suits.max() > MIN_UNLABELLED_SUIT_PROBABILITY else IGNORED


def annotate_photos(directory: Path) -> Iterator[AnnotatedPhoto]:
    """Yield the photos of `directory` in which every detected index matches a label."""
    for path, codes in load_labels(directory):
        _, indices = run_sync(detect_features(Pyramid(load_photo(path).pixels)))
        indices = indices.select(indices.presence > MAX_UNMATCHED_PRESENCE)
        labels = [_match_label(row, codes) for row in split_labels(indices.probabilities)]
        if labels and None not in labels and indices.presence.min() > MIN_PRESENCE:
            yield AnnotatedPhoto(path, np.array(labels), indices.poses)


def generate_photo_scene(photo: AnnotatedPhoto) -> Scene:
    """Return a rotated and scaled window around one of the photo's indices."""
    pose = choice(photo.poses)
    size = float(compute_sizes(pose))
    length = min(size, log_uniform(18, 70))
    scale = length / size
    centre = scale_poses(pose, scale)[:, 2] + [uniform(-1, 1) * MAX_OFFSET_PIXELS for _ in range(2)]
    transform: np.ndarray = cv2.getRotationMatrix2D(centre.tolist(), uniform(0, 360), 1)
    transform[:, 2] += SCENE_PIXELS / 2 - centre
    image, shape = Pyramid(load_photo(photo.path).pixels).resize(scale), (SCENE_PIXELS, SCENE_PIXELS)
    window = cv2.warpAffine(image, transform, shape, flags=cv2.INTER_CUBIC, borderValue=sample_colour())
    poses = (transform[:, :2] @ scale_poses(photo.poses, scale)).astype(np.float32)
    poses[:, :, 2] += transform[:, 2]
    edge_distances = np.minimum(poses[:, :, 2], SCENE_PIXELS - 1 - poses[:, :, 2]).min(1)
    visible = np.clip(edge_distances / length * 1.5 + 0.1, 0, 1).astype(np.float32)
    if bernoulli(0.55):
        jpeg = simulate_camera(window, length * 0.6, is_sharp=bernoulli(0.5))
    else:
        jpeg = cv2.imencode(".jpg", window)[1]
    is_inside = visible > 0
    return Scene(jpeg, photo.labels[is_inside], poses[is_inside], visible[is_inside])
