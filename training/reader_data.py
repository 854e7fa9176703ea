"""Training examples for the reader: jittered ground-truth poses, and the finder's false positives."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scanner.detection import labels as classes
from scanner.detection import poses as geometry
from scanner.detection.poses import MIRROR_SIGNS, apply_deltas, compose_poses, compute_deltas, scale_poses
from scanner.detection.proposals import decode_proposals
from scanner.detection.pyramid import Pyramid
from scanner.native.backend import create_session
from training.finder_data import MIRRORED_FRACTION, sample_scale
from training.loader import Examples
from training.sampling import bernoulli, randint
from training.scenes import IGNORED, Scene

VIEWS_PER_INDEX = 2
HALF_TURN_DELTA = np.array([[-2, 0, 0], [0, -2, 0]], np.float32)
_get_session = cache(create_session)


def _compute_proposals(finder_path: Path, scene: Scene, pyramid: Pyramid) -> np.ndarray:
    """Return the finder's best proposals at two scales, down to a far lower score than a scan accepts."""
    base_scale, passes = sample_scale(scene), []
    for scale in (base_scale, base_scale / 2.8):
        image = pyramid.resize(scale)
        margin = (0, -len(image) % 16)
        pixels = np.pad(image, (margin, margin, (0, 0)), "edge")[None]
        proposals = decode_proposals(_get_session(finder_path, 1).run(None, {"pixels": pixels})[0][0], 0.04)
        passes.append(scale_poses(proposals.poses[np.argsort(-proposals.scores)[:16]], 1 / scale))
    return np.concatenate(passes)


def _jitter_poses(poses: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    count = len(poses)
    jitter = rng.uniform(0.2, 1.5, (count, 1)) * rng.normal(size=(count, 6))
    jitter *= 0.06, 0.06, 0.1, 0.13, 0.07, 0.07
    delta = compose_poses(jitter[:, :2], np.exp(jitter[:, 2]), jitter[:, 3], jitter[:, 4:])
    return apply_deltas(poses, delta - np.eye(2, 3))


def _compute_targets(poses: np.ndarray, scene: Scene) -> Examples:
    """Return the label, presence and pose delta for each pose."""
    is_index = ~scene.is_mark
    if not is_index.any():
        count = len(poses)
        return np.full((count, 2), IGNORED), np.zeros(count, np.float32), np.zeros((count, 2, 3), np.float32)
    deltas = compute_deltas(poses[:, None], scene.poses[is_index][None])
    relative = deltas + np.eye(2, 3)
    shift = np.linalg.norm(deltas[..., 2], axis=-1) / 0.3
    angles, sizes = geometry.compute_angles(relative), geometry.compute_sizes(relative)
    error = np.max([shift, np.abs(angles) / 0.7, np.abs(np.log(sizes)) / 0.45], 0)
    best = (error + (scene.visible[is_index] < 0.35)).argmin(1)
    rows = np.arange(len(poses))
    error, visible = error[rows, best], scene.visible[is_index][best]
    labels = np.where(((error < 1.15) & (visible > 0.4))[:, None], scene.labels[is_index][best], IGNORED)
    presence = np.where(error < 1, np.clip((visible - 0.3) / 0.3, 0, 1), np.where(error < 1.4, IGNORED, 0))
    return labels, presence.astype(np.float32), deltas[rows, best].astype(np.float32)


def generate_examples(finder_path: Path, scene: Scene) -> Iterator[Examples]:
    rng, pyramid = np.random.default_rng(randint(0, 2**62)), Pyramid(scene.decode_image())
    is_legible = np.repeat((scene.visible > 0.4) & ~scene.is_mark, VIEWS_PER_INDEX)
    truth = np.repeat(scene.poses, VIEWS_PER_INDEX, 0)[is_legible | (rng.random(len(is_legible)) < 0.1)]
    # Hard negative: rotated about its rank, a Six resembles a Nine above some other symbol.
    rotated = apply_deltas(truth[rng.random(len(truth)) < 0.05], np.array([[-2, 0, 0], [0, -2, -0.45]]))
    # Hard negative: rotated about its centre, an index has a suit where its rank should be.
    inverted = apply_deltas(truth[rng.random(len(truth)) < 0.015], HALF_TURN_DELTA)
    # Hard negative: at a low scale, an index and the adjacent pip resemble one large index.
    enlarged = truth[rng.random(len(truth)) < 0.05]
    enlarged = apply_deltas(enlarged, np.array([[1.3, 0, rng.choice([-0.3, 0.3])], [0, 1.3, 0.6]]))
    poses = _jitter_poses(np.concatenate([truth, rotated, inverted, enlarged]), rng)
    if bernoulli(0.3):
        proposed = _compute_proposals(finder_path, scene, pyramid)
        proposed = proposed + rng.uniform(0, 0.5) * (_jitter_poses(proposed, rng) - proposed)
        poses = np.concatenate([poses, proposed])
    if len(poses):
        crops, (labels, presence, deltas) = pyramid.extract_crops(poses), _compute_targets(poses, scene)
        is_mirrored = rng.random(len(poses)) < MIRRORED_FRACTION
        crops[is_mirrored] = crops[is_mirrored, :, ::-1]
        deltas[is_mirrored] *= MIRROR_SIGNS
        labels[is_mirrored & (labels[:, 0] != IGNORED), 0] += classes.SYMBOL_CLASS_COUNT
        yield crops, labels, presence, deltas.reshape(-1, 6)


def _compute_masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)


def compute_losses(outputs: Tensor, labels: Tensor, presence: Tensor, deltas: Tensor) -> Tensor:
    symbol_logits, (symbols, suits) = outputs[:, classes.SYMBOL_LOGITS], labels.T
    has_label, has_presence = symbols != IGNORED, presence != IGNORED
    # An illegible index gets a low presence target, or any two blobs in a texture would be detected.
    probabilities = symbol_logits.detach().softmax(1).unflatten(1, (2, -1)).sum(1)
    legibility = probabilities.gather(1, symbols[:, None] % classes.SYMBOL_CLASS_COUNT)[:, 0]
    presence = presence.clamp(min=0) * torch.where(has_label, (legibility / 0.3).clamp(max=1), 1)
    presence_losses = functional.binary_cross_entropy_with_logits(
        outputs[:, classes.PRESENCE_LOGIT], presence, reduction="none"
    )
    pose_losses = functional.smooth_l1_loss(
        outputs[:, classes.POSE_DELTA], deltas, reduction="none", beta=0.05
    )
    return torch.stack(
        [
            functional.cross_entropy(symbol_logits, symbols, ignore_index=IGNORED, label_smoothing=0.002),
            1.5
            * functional.cross_entropy(
                outputs[:, classes.SUIT_LOGITS], suits, ignore_index=IGNORED, label_smoothing=0.002
            ),
            1.5 * _compute_masked_mean(presence_losses, has_presence),
            3 * _compute_masked_mean(pose_losses.mean(1), has_label),
        ]
    )
