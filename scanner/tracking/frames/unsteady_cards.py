"""Reads a card that is held in a hand. It never becomes still, and it may be nearer to the camera."""

import math

import numpy as np

from scanner.detection.labels import OTHER_SYMBOL, split_labels
from scanner.detection.marks import convert_to_detections
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import Detections, classify_proposals, suppress_non_maxima
from scanner.tracking.frames.motion import Change
from scanner.tracking.frames.perspective import PerspectiveModel
from scanner.tracking.parameters import FrameParameters


class UnsteadyCardReader:
    def __init__(self, parameters: FrameParameters) -> None:
        self._parameters = parameters
        self._empty = self._indices = convert_to_detections([])
        self._search_time = -math.inf

    async def update(
        self, time: float, frame: Pyramid, change: Change, view: PerspectiveModel, moving: Proposals
    ) -> Detections:
        """Return the certain indices in the moving parts of `frame`. The last ones are followed.

        `moving` are proposals from other searches: the print of a slowly moving card is partly still.
        """
        parameters, poses = self._parameters, self._indices.poses
        parts = [Proposals.from_poses(poses)] if len(poses) else []
        if len(poses) < 2 and time - self._search_time >= parameters.unsteady_search_seconds:
            for region in change.unsteady_regions:
                self._search_time = time
                parts.append((await view.propose_nearer(frame, region)).select_indices())
        if len(moving.poses):
            parts.append(moving.select_indices())
        if not parts:
            return self._empty
        proposals = Proposals.concatenate(parts)
        proposals = proposals.select(np.flatnonzero(change.intersects(change.occluded, proposals.poses)))
        indices = suppress_non_maxima(await classify_proposals(frame, proposals))
        # The suit may be uncertain: the vote weighs it by the rest of the deck and by the other corners.
        symbol_chances = split_labels(indices.probabilities)[:, :OTHER_SYMBOL].sum(2).max(1)
        self._indices = indices.select(indices.presence * symbol_chances > parameters.certain_confidence)
        return self._indices
