"""The indices and marks in view. A detection is reused for as long as its pixels are unchanged."""

import numpy as np

from scanner.detection.finder import LIKELY_SCORE, propose_neighbours
from scanner.detection.marks import convert_to_detections, decode_marks
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import Detections, classify_proposals, suppress_non_maxima
from scanner.tracking.frames.exposure_stack import ExposureStack
from scanner.tracking.frames.light_meter import LightMeter
from scanner.tracking.frames.motion import Change
from scanner.tracking.frames.perspective import PerspectiveModel
from scanner.tracking.parameters import FrameParameters


class DetectionCache:
    def __init__(self, parameters: FrameParameters, light: LightMeter) -> None:
        self._parameters, self._light = parameters, light
        self.perspective = PerspectiveModel(parameters, light)
        self._indices = self._marks = convert_to_detections([])
        self._is_occluded = np.zeros(0, bool)
        self._last_proposals = Proposals.from_poses(self._marks.poses)
        self.moving_proposals = self._last_proposals
        """The proposals of the last update that lie on moving pixels, and so cannot be cached."""
        self._stacks: dict[bytes, ExposureStack] = {}

    async def update(self, frame: Pyramid, change: Change) -> tuple[Detections, Detections]:
        """Return the marks and the indices that are not occluded. In dim light, frames are averaged."""
        certain = self._parameters.certain_confidence
        self._last_proposals = proposals = await self._evict_and_propose(frame, change)
        if len(proposals.poses):
            marks, indices = await self._detect(frame, proposals)
            self._indices = suppress_non_maxima(self._indices.concatenate(indices))
            self._marks = self._marks.concatenate(marks)
            self.perspective.add_poses(indices.get_poses_above(certain))
            plausible = indices.poses[indices.presence > self._parameters.plausible_presence]
            self._last_proposals = Proposals.concatenate(
                [Proposals.from_poses(plausible), proposals.select_marks()]
            )
        is_whole_frame = any(region.right - region.left > 0.8 * frame.width for region in change.regions)
        if is_whole_frame and not (self._indices.confidence > certain).any():
            # The camera may have moved so far that the estimated perspective is wrong.
            self.perspective = PerspectiveModel(self._parameters, self._light)
        self._is_occluded = change.intersects(change.occluded, self._indices.poses)
        if self._light.level_scale < 1:
            await self._reread_uncertain(frame)
        marks = self._marks.select(~change.intersects(change.occluded, self._marks.poses))
        return marks, self._indices.select(~self._is_occluded)

    async def repeat_last_detection(self, frame: Pyramid) -> tuple[Detections, Detections]:
        """Classify another frame at the poses of the last update."""
        return await self._detect(frame, self._last_proposals)

    async def _reread_uncertain(self, frame: Pyramid) -> None:
        parameters, indices, stacks = self._parameters, self._indices, {}
        is_uncertain = (indices.confidence < parameters.stacked_below_confidence) & ~self._is_occluded
        for index in np.flatnonzero(is_uncertain & (indices.presence > parameters.plausible_presence)):
            pose = indices.poses[index]
            stacks[pose.tobytes()] = stack = self._stacks.get(pose.tobytes()) or ExposureStack(pose)
            if stack.frame_count == parameters.stacked_frame_counts[-1]:
                continue
            stack.add_frame(frame)
            if stack.frame_count in parameters.stacked_frame_counts and (patch := stack.compute_mean()).size:
                proposal = Proposals.from_poses(stack.local_pose[None])
                reread = await classify_proposals(Pyramid(patch), proposal)
                # The pose is kept, because it identifies the stack.
                for column, new_column in zip(indices[1:], reread[1:], strict=True):
                    column[index] = new_column[0]
        self._stacks = stacks

    async def _evict_and_propose(self, frame: Pyramid, change: Change) -> Proposals:
        poses, parameters = self._indices.poses, self._parameters
        is_stale = change.intersects(change.replaced, poses)
        if self._is_occluded.any():
            # After an occlusion, a different card may be at the same position.
            is_stale |= self._is_occluded & ~change.intersects(change.occluded, poses)
        in_second_pass = np.zeros(len(poses), bool)
        for region in change.regions:
            if region.is_second_pass:
                in_second_pass |= region.contains(poses)
        is_certain = self._indices.confidence > parameters.certain_confidence
        is_stale |= in_second_pass & ~is_certain
        parts = [await self.perspective.propose(frame, region) for region in change.regions]
        is_plausible = self._indices.presence >= parameters.plausible_presence
        parts.append(Proposals.from_poses(poses[is_stale & is_plausible]))
        if in_second_pass.any():
            parts.append(propose_neighbours(poses[in_second_pass & is_certain], parameters.fan_step_distance))
        proposals = Proposals.concatenate(parts)
        self._indices = self._indices.select(~is_stale)
        self._marks = self._marks.select(~change.intersects(change.replaced, self._marks.poses))
        if not len(proposals.poses):
            self.moving_proposals = proposals
            return proposals
        is_moving = change.intersects(change.occluded, proposals.poses)
        self.moving_proposals = proposals.select(is_moving & (proposals.scores > LIKELY_SCORE))
        proposals = proposals.select(~is_moving)
        known = np.concatenate([poses[is_certain & ~is_stale], self._marks.poses])
        proposals = proposals.exclude_near(known, parameters.known_distance)
        return proposals.suppress_duplicates(parameters.duplicate_distance)

    async def _detect(self, frame: Pyramid, proposals: Proposals) -> tuple[Detections, Detections]:
        marks = convert_to_detections(decode_marks(frame, proposals.poses[proposals.is_mark]))
        indices = await classify_proposals(frame, proposals.select_indices())
        return marks, suppress_non_maxima(indices)
