"""Estimates the size and foreshortening of indices for this camera, and runs the finder accordingly."""

import math
from collections import deque
from statistics import median

import numpy as np

from scanner.backend import Floats, Pixels, get_backend
from scanner.detection.finder import COARSE_PASS_PIXELS, propose_at_all_scales, propose_at_one_scale
from scanner.detection.poses import compute_sizes
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.tracking.frames.light_meter import LightMeter
from scanner.tracking.frames.motion import Region
from scanner.tracking.parameters import FrameParameters


class PerspectiveModel:
    def __init__(self, parameters: FrameParameters, light: LightMeter) -> None:
        self._parameters, self._light = parameters, light
        self._poses: deque[Floats] = deque(maxlen=parameters.recent_pose_count)
        self._sizes: deque[float] = deque(maxlen=parameters.size_history_count)
        self.index_size: float | None = None
        self._aspect_ratio = 1.0

    def add_poses(self, certain_poses: Floats) -> None:
        if len(certain_poses):
            self._poses.extend(certain_poses)
            self._sizes.extend(compute_sizes(certain_poses).tolist())
            poses = np.array(self._poses)
            horizontal, vertical = np.linalg.norm(poses[:, :, :2], axis=2).T
            self.index_size = median(compute_sizes(poses).tolist())
            self._aspect_ratio = min(2.2, max(0.45, median((horizontal / vertical).tolist())))

    async def propose(self, frame: Pyramid, region: Region) -> Proposals:
        parameters, diagonal = self._parameters, math.hypot(frame.width, frame.height)
        views = [(size, self._aspect_ratio) for size in self._select_sizes(region.is_second_pass)]
        guesses = parameters.initial_views[: 1 + region.is_second_pass]
        views = views or [(fraction * diagonal, ratio) for fraction, ratio in guesses]
        target = parameters.pass_index_pixels[region.is_second_pass]
        parts = [await self._propose_rectified(frame, region, target / size, ratio) for size, ratio in views]
        proposals = Proposals.concatenate(parts)
        return proposals.select(region.is_second_pass | (proposals.scores > parameters.first_pass_score))

    async def propose_nearer(self, frame: Pyramid, region: Region) -> Proposals:
        """Search for a card that is held facing the camera, at up to about twice the size."""
        parameters = self._parameters
        size = self.index_size or parameters.initial_views[0][0] * math.hypot(frame.width, frame.height)
        scale = parameters.pass_index_pixels[1] / (size * parameters.unsteady_size_ratio)
        proposals = await self._propose_rectified(frame, region, scale, 1)
        return proposals.select(proposals.scores > parameters.first_pass_score)

    def _select_sizes(self, is_second_pass: bool) -> list[float]:
        """Return the index lengths to search for.

        `index_size` follows the latest detections, such as those of a card near the camera, and a search at
        that size finds only more like them. So the second pass covers the range of a longer history.
        """
        parameters, size = self._parameters, self.index_size
        if size is None or not is_second_pass:
            return [size] if size else []
        sizes, index = sorted(self._sizes), int(parameters.extreme_size_quantile * len(self._sizes))
        small, large = min(size, max(sizes[index], size / parameters.max_size_ratio)), sizes[-1 - index]
        return [small, large] if large > small * parameters.max_size_ratio else [small]

    def _resize_input(self, image: Pixels, scale_x: float, scale_y: float) -> Pixels:
        """In dim light the finder misses thin indices, unless the image is denoised and amplified."""
        backend = get_backend()
        if not self._light.is_noisy:
            return backend.resize(image, scale_x, scale_y)
        denoised = backend.blur(image, self._parameters.denoising_sigma_pixels)
        return backend.scale_levels(backend.resize(denoised, scale_x, scale_y), 1 / self._light.level_scale)

    async def _propose_rectified(
        self, frame: Pyramid, region: Region, scale: float, ratio: float
    ) -> Proposals:
        """The finder misses foreshortened indices, so the region is first stretched by the aspect `ratio`."""
        scales = min(1.6, scale) * np.array([ratio**-0.5, ratio**0.5])
        level = max(0, math.floor(-math.log2(scales.max())))
        step = 2**level
        left, top = region.left // step, region.top // step
        image = frame.get_level(level)[top : region.bottom // step + 2, left : region.right // step + 2]
        scales *= step
        image = self._resize_input(image, *scales.tolist())
        if self.index_size and image[..., 0].size <= COARSE_PASS_PIXELS:
            proposals = await propose_at_one_scale(image)
        else:
            proposals = await propose_at_all_scales(Pyramid(image))
        poses = proposals.poses / scales[:, None]
        poses[:, :, 2] += (1 / scales - 1) / 2 + (left, top)
        return proposals._replace(poses=poses).rescale(step)
