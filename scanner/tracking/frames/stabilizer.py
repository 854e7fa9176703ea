"""Removes camera shake, which would otherwise register as a change at every edge in the frame."""

from statistics import median

import numpy as np

from scanner.backend import Floats, Pixels, get_backend
from scanner.detection.pyramid import Pyramid
from scanner.tracking.parameters import FrameParameters

CORNER_OFFSETS = np.mgrid[-1:2, -1:2].reshape(2, -1).T


class FrameStabilizer:
    def __init__(self, grey: Pixels, scale: float, parameters: FrameParameters) -> None:
        self._scale, self._parameters, self._backend = scale, parameters, get_backend()
        self._set_reference(grey)

    def stabilize(self, frame: Pyramid, grey: Pixels) -> Pyramid:
        """Shift `frame`, whose thumbnail is `grey`, back by whole pixels, so that it loses no sharpness."""
        if self._is_unmoved(grey):
            return frame
        if (shift := self._estimate_shift(grey)) is None:
            self._set_reference(grey)
            return frame
        x, y = np.round(shift / self._scale).astype(int).tolist()
        if not (x or y):
            return frame
        kept = frame.get_level(0)[max(y, 0) : frame.height + y, max(x, 0) : frame.width + x]
        return Pyramid(np.pad(kept, ((max(-y, 0), max(y, 0)), (max(-x, 0), max(x, 0)), (0, 0)), "edge"))

    def _set_reference(self, grey: Pixels) -> None:
        self._reference = grey
        self._features = self._backend.find_features(grey, self._parameters.max_feature_count)
        self._reuse_count = self._parameters.featureless_frame_count
        # Any shift changes the cells at a corner. If a third of the corners are the same, there was none.
        points = (self._features[:, None] + CORNER_OFFSETS).astype(int)
        self._cells = np.ravel_multi_index((points[..., 1], points[..., 0]), grey.shape, mode="clip")
        self._levels = grey.take(self._cells).astype(np.int16)

    def _is_unmoved(self, grey: Pixels) -> bool:
        """A fast test that avoids most calls of the optical flow."""
        if len(self._features) < self._parameters.min_feature_count:
            self._reuse_count -= 1
            return self._reuse_count > 0
        differences = np.ptp(grey.take(self._cells) - self._levels, axis=1)
        is_unchanged = differences < self._parameters.unmoved_contrast_ratio * np.ptp(self._levels, axis=1)
        return 3 * int(np.count_nonzero(is_unchanged)) > len(is_unchanged)

    def _estimate_shift(self, grey: Pixels) -> Floats | None:
        if len(self._features) < self._parameters.min_feature_count:
            return None
        points, is_found = self._backend.track_features(self._reference, grey, self._features)
        shifts = points - self._features
        shift = np.array([median(axis) for axis in shifts.T.tolist()])
        inliers = self._features[is_found & (np.abs(shifts - shift).max(1) < self._parameters.inlier_cells)]
        if 2 * len(inliers) <= len(shifts) or np.abs(shift).max() > self._parameters.max_shake_cells:
            return None
        return shift if np.ptp(inliers, axis=0).max() > self._parameters.min_feature_spread_cells else None
