"""Proposals for indices and marks: a coarse pass over the image, and a fine pass where one is needed."""

import math
from statistics import median

import numpy as np

from scanner.backend import Floats, Mask, Pixels
from scanner.detection.fans import select_fanned
from scanner.detection.finder_planes import start_finder
from scanner.detection.poses import apply_deltas, compute_sizes
from scanner.detection.proposals import Proposals, decode_peaks, decode_proposals, find_peaks
from scanner.detection.pyramid import Pyramid

COARSE_PASS_PIXELS = 300_000
SCALE_STEP, MIN_PASS_SIDE_PIXELS = 2.8, 36
# Below this length in its input, the finder takes a pair of pips for an index.
BLURRED_INDEX_PIXELS = 12
LIKELY_SCORE = 0.6
# The fine pass runs only where indices are small or crowded, which lowers their scores.
MIN_SCORE, MIN_FINE_SCORE = 0.27, 0.15
MAX_PROPOSAL_COUNT = 400
# Upright and inverted. A false mark covers only the rank, so the index is larger and extends to the suit.
MARK_TO_INDEX_DELTAS = np.multiply.outer([1, -1], [[1.25, 0, 0], [0, 1.25, 0.2]]) - np.eye(2, 3)
DUPLICATE_RADIUS = 0.17
# An index shorter than the first length in the finder's input suggests that smaller ones were missed.
SMALL_INDEX_PIXELS, IDEAL_INDEX_PIXELS = 8.5, 20


def _compute_coarse_scale(pyramid: Pyramid) -> float:
    scale = min(1, math.sqrt(COARSE_PASS_PIXELS / (pyramid.width * pyramid.height)))
    power_of_two = 2.0 ** math.floor(math.log2(scale))
    return power_of_two if power_of_two > 0.85 * scale else scale


def _keep_best(proposals: Proposals) -> Proposals:
    best_first = np.argsort(-proposals.scores, kind="stable")[:MAX_PROPOSAL_COUNT]
    return proposals.select(best_first).suppress_duplicates(DUPLICATE_RADIUS)


def _find_redundant(proposals: Proposals, pass_scales: Floats) -> Mask:
    """Select the blurred proposals that have a likely index of a finer pass within their own length."""
    sizes, centres = compute_sizes(proposals.poses), proposals.poses[:, :, 2] @ (1, 1j)
    is_likely = (proposals.scores > LIKELY_SCORE) & ~proposals.is_mark
    is_near = np.abs(centres[:, None] - centres[is_likely]) < sizes[:, None]
    has_finer_neighbour = (is_near & (pass_scales[:, None] < pass_scales[is_likely])).any(1)
    return np.asarray(has_finer_neighbour & (sizes * pass_scales < BLURRED_INDEX_PIXELS))


async def propose_at_all_scales(pyramid: Pyramid) -> Proposals:
    """The finder covers a threefold range of sizes, so it runs again at about each third of the scale.

    A proposal with a score below `MIN_SCORE` is worth reading only where the fine pass runs.
    """
    scales = [_compute_coarse_scale(pyramid)]
    while min(pyramid.width, pyramid.height) * (scale := scales[-1] / SCALE_STEP) > MIN_PASS_SIDE_PIXELS:
        scales.append(scale)
    runs = [start_finder(pyramid.resize(scale)) for scale in scales]
    passes = [find_peaks(await run, MIN_SCORE) for run in runs]
    pass_scales = np.array(scales).repeat([len(peaks) for peaks in passes])
    proposals = decode_peaks(np.concatenate(passes)).rescale(1 / pass_scales[:, None, None])
    proposals.scores[_find_redundant(proposals, pass_scales)] = MIN_FINE_SCORE
    return _keep_best(proposals)


async def propose_at_one_scale(image: Pixels) -> Proposals:
    """`image` must be scaled so that its indices are within the finder's range of sizes."""
    return _keep_best(decode_proposals(await start_finder(image), MIN_SCORE))


async def propose_finer(pyramid: Pyramid, likely: Floats, certain: Floats) -> Proposals | None:
    """Search around the `likely` poses that are small or fanned, or everywhere if `likely` is empty."""
    scale = _compute_coarse_scale(pyramid)
    is_small = compute_sizes(likely) * scale < SMALL_INDEX_PIXELS
    seeds = np.concatenate([likely[is_small], select_fanned(likely)])
    if len(seeds):
        margin = 8 * compute_sizes(seeds)[:, None]
        box = np.array([(seeds[:, :, 2] - margin).min(0), (seeds[:, :, 2] + margin).max(0)])
        scale = min(2 * scale, IDEAL_INDEX_PIXELS / median(compute_sizes(seeds).tolist()))
    elif not len(likely) and scale < 0.45:
        box, scale = np.array([(0, 0), (pyramid.width, pyramid.height)]), 2 * scale
    else:
        return None
    (left, top), (right, bottom) = (box * scale).clip(0).astype(int).tolist()
    planes = await start_finder(pyramid.resize(scale)[top:bottom, left:right])
    proposals = decode_proposals(planes, MIN_FINE_SCORE)
    proposals.poses[:, :, 2] += (left, top)
    return _keep_best(proposals.rescale(1 / scale)).exclude_near(certain, DUPLICATE_RADIUS)


def reinterpret_marks(marks: Proposals) -> Proposals:
    """Return proposals of indices. The finder can take a bold rank for a mark, whose rotation it ignores."""
    return Proposals.from_poses(apply_deltas(marks.poses[:, None], MARK_TO_INDEX_DELTAS).reshape(-1, 2, 3))


def propose_neighbours(poses: Floats, *distances: float) -> Proposals:
    """Propose both sides of each pose: the indices of a fan can be too close for the finder to separate."""
    deltas = np.array([[[0, 0, sign * distance], [0, 0, 0]] for distance in distances for sign in (-1, 1)])
    return Proposals.from_poses(apply_deltas(poses[None], deltas[:, None]).reshape(-1, 2, 3))


def propose_fan_gaps(poses: Floats) -> Proposals:
    gaps = propose_neighbours(select_fanned(poses), 0.4, 0.75)
    return _keep_best(gaps.exclude_near(poses, DUPLICATE_RADIUS))
