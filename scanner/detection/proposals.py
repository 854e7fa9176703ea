"""Candidate poses of indices and marks, decoded from the finder network's output."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scanner.backend import Floats, Mask
from scanner.detection.poses import compose_poses, find_overlaps, find_unsuppressed, scale_poses

STRIDE = 8
# The range of index lengths that the finder is trained on, and the length at which its log size is 0.
MIN_INDEX_PIXELS, REFERENCE_INDEX_PIXELS, MAX_INDEX_PIXELS = 8, 15, 28


class Proposals(NamedTuple):
    poses: Floats
    scores: Floats
    is_mark: Mask

    def select(self, selection: Mask | NDArray[np.intp]) -> Proposals:
        return Proposals(self.poses[selection], self.scores[selection], self.is_mark[selection])

    def select_marks(self) -> Proposals:
        return self.select(self.is_mark)

    def select_indices(self) -> Proposals:
        return self.select(~self.is_mark)

    def rescale(self, factor: float | Floats) -> Proposals:
        """Return the same proposals in an image resized by `factor`."""
        return Proposals(scale_poses(self.poses, factor), self.scores, self.is_mark)

    def exclude_near(self, poses: Floats, radius: float) -> Proposals:
        return self.select(~find_overlaps(poses, radius, self.poses).any(0))

    def suppress_duplicates(self, radius: float) -> Proposals:
        """Of proposals that overlap and are aligned, keep the first."""
        if len(self.poses) < 2:
            return self
        return self.select(find_unsuppressed(find_overlaps(self.poses, radius, aligned=True)))

    @staticmethod
    def from_poses(poses: Floats) -> Proposals:
        """Return index proposals with a score of 0, for poses that do not come from the finder."""
        return Proposals(poses, np.zeros(len(poses)), np.zeros(len(poses), bool))

    @staticmethod
    def concatenate(parts: list[Proposals]) -> Proposals:
        return Proposals(*map(np.concatenate, zip(*parts, strict=True)))


def find_peaks(planes: Floats, min_score: float) -> Floats:
    """Return a row of the values of `planes` for each peak, with its cell's position added to the offsets.

    `planes` are: index logit, mark logit, x and y offset, log size, cosine, sine, and two of skew.
    """
    heatmap = np.maximum(planes[0], planes[1])
    is_peak = heatmap > math.log(min_score / (1 - min_score))
    # Only the four nearest cells are compared, so that adjacent indices in a fan each keep a peak.
    for peaks, values in ((is_peak, heatmap), (is_peak.T, heatmap.T)):
        peaks[1:] &= values[1:] >= values[:-1]
        peaks[:-1] &= values[:-1] >= values[1:]
    rows, columns = np.divmod(np.flatnonzero(is_peak), heatmap.shape[1])
    # In 32 bits, numpy's functions round differently on each processor.
    cells: Floats = planes[:, rows, columns].T.astype(float)
    cells[:, 2] += columns
    cells[:, 3] += rows
    return cells


def decode_peaks(cells: Floats) -> Proposals:
    size = REFERENCE_INDEX_PIXELS * np.exp(cells[:, 4].clip(-1.5, 1.5))
    poses = compose_poses(cells[:, 2:4] * STRIDE, size, np.arctan2(cells[:, 6], cells[:, 5]), cells[:, 7:9])
    return Proposals(poses, 1 / (1 + np.exp(-cells[:, :2].max(1))), cells[:, 1] > cells[:, 0])


def decode_proposals(planes: Floats, min_score: float) -> Proposals:
    return decode_peaks(find_peaks(planes, min_score))
