"""Training examples for the finder: windows of scenes, with their target planes."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scanner.detection.labels import OTHER_SUIT, OTHER_SYMBOL
from scanner.detection.poses import MIRROR_SIGNS, compute_angles, compute_sizes, compute_skews, scale_poses
from scanner.detection.proposals import MAX_INDEX_PIXELS, MIN_INDEX_PIXELS, REFERENCE_INDEX_PIXELS, STRIDE
from scanner.detection.pyramid import Pyramid
from training.loader import Examples
from training.sampling import bernoulli, choice, log_uniform, sample_colour, uniform
from training.scenes import SCENE_PIXELS, Scene

WINDOW_PIXELS, WINDOWS_PER_SCENE = 128, 4
MIRRORED_FRACTION = 0.4
CELL_COUNT = WINDOW_PIXELS // STRIDE
CELL_Y, CELL_X = np.indices((CELL_COUNT, CELL_COUNT), np.float32)


def sample_scale(scene: Scene) -> float:
    """Sample a scale at which the scene's indices are within the finder's range of sizes."""
    if not len(scene.poses) or bernoulli(0.08):
        return log_uniform(0.35, 1)
    index_pixels = log_uniform(MIN_INDEX_PIXELS, MAX_INDEX_PIXELS * 1.1)
    return float(np.clip(index_pixels / choice(compute_sizes(scene.poses)), 0.25, 1.1))


def _compute_targets(scene: Scene, poses: np.ndarray) -> Examples:
    heatmap, regression, regression_mask = (np.zeros((n, *CELL_X.shape), np.float32) for n in (2, 7, 2))
    loss_mask, nearest = np.ones_like(CELL_X)[None], np.full_like(CELL_X, 0.95)
    columns = poses[:, :, 2] / STRIDE, compute_sizes(poses), compute_angles(poses), compute_skews(poses)
    # The reader rejects unknown indices. The finder is too small to learn them, so its loss ignores them.
    is_unknown = (scene.labels == (OTHER_SYMBOL, OTHER_SUIT)).any(1)
    visibility = np.where(is_unknown, scene.visible.clip(max=0.5), scene.visible)
    for (x, y), size, angle, skew, is_mark, visible in zip(*columns, scene.is_mark, visibility, strict=True):
        if visible < 0.3 or min(x, y) <= -2 or max(x, y) >= CELL_COUNT + 1 or size >= MAX_INDEX_PIXELS * 1.6:
            continue
        distance = np.hypot(CELL_X - x, CELL_Y - y)
        is_inside = min(x, y, (WINDOW_PIXELS - 1) / STRIDE - max(x, y)) * STRIDE > size * 0.3
        if visible < 0.6 or not is_inside or not MIN_INDEX_PIXELS * 0.85 < size < MAX_INDEX_PIXELS * 1.1:
            loss_mask[0, distance < 1 + size / 40] = 0
            continue
        plane = heatmap[int(is_mark)]
        np.maximum(plane, np.exp(-(distance**2) / (0.6 + size / 30)) * 0.99, out=plane)
        plane.flat[distance.argmin()] = 1
        is_near = distance < nearest
        nearest[is_near] = distance[is_near]
        regression[:2, is_near] = x - CELL_X[is_near], y - CELL_Y[is_near]
        log_size = np.log(size / REFERENCE_INDEX_PIXELS)
        regression[2:, is_near] = np.array([log_size, np.cos(angle), np.sin(angle), *skew])[:, None]
        # A mark's rotation is not learnable, so it is excluded from the loss.
        regression_mask[:, is_near] = np.array([1, not is_mark])[:, None]
    return heatmap, np.maximum(loss_mask, heatmap == 1), regression, regression_mask


def generate_examples(scene: Scene) -> Iterator[Examples]:
    pyramid = Pyramid(scene.decode_image())
    for _ in range(WINDOWS_PER_SCENE):
        scale = sample_scale(scene)
        poses, margin = scale_poses(scene.poses, scale), SCENE_PIXELS * scale - WINDOW_PIXELS
        corner = np.array([uniform(0, margin), uniform(0, margin)])
        if len(poses) and bernoulli(0.6):
            corner = choice(poses)[:, 2] - [uniform(10, WINDOW_PIXELS - 10) for _ in range(2)]
        corner = np.clip(corner, min(margin, 0), max(margin, 0)).round()
        poses[:, :, 2] -= corner
        translation = np.column_stack([np.eye(2), -corner])
        image, size = pyramid.resize(scale), (WINDOW_PIXELS, WINDOW_PIXELS)
        window = cv2.warpAffine(image, translation, size, None, cv2.INTER_NEAREST, 0, sample_colour())
        if bernoulli(MIRRORED_FRACTION):
            window, poses = cv2.flip(window, 1), poses * MIRROR_SIGNS
            poses[:, 0, 2] += WINDOW_PIXELS - 1
        yield tuple(part[None] for part in (window, *_compute_targets(scene, poses)))


def compute_losses(planes: Tensor, *targets: Tensor) -> Tensor:
    heatmap, loss_mask, regression, weights = targets
    logits, is_peak = planes[:, :2], heatmap == 1
    score = logits.sigmoid()
    positive_loss = -functional.logsigmoid(logits) * (1 - score) ** 2 * 1.5
    negative_loss = -functional.logsigmoid(-logits) * score**2 * (1 - heatmap) ** 4
    focal_loss = torch.where(is_peak, positive_loss, negative_loss) * loss_mask
    focal_loss = focal_loss.sum() / is_peak.sum().clamp(min=1)
    error = functional.smooth_l1_loss(planes[:, 2:], regression, reduction="none", beta=0.1)
    count = weights[:, 0].sum().clamp(min=1)
    angle_error = (error[:, 3:5] * weights[:, 1:]).sum() / count
    error = (error * weights[:, :1]).sum((0, 2, 3)) / count
    return torch.stack([focal_loss, error[:2].sum(), 1.5 * error[2], 1.5 * angle_error, error[5:].sum()])
