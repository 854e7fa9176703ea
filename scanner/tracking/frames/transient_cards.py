"""Reads a card that was sharp in one frame, but was taken away before it could be still in two."""

import math
from collections import deque
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.core.cards import Card
from scanner.backend import Pixels
from scanner.detection.deck_estimate import DeckEstimate
from scanner.detection.marks import convert_to_detections
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import Detections, classify_proposals, suppress_non_maxima
from scanner.detection.voting import Vote, vote_on_cards
from scanner.results import Sighting
from scanner.tracking.frames.light_meter import LightMeter
from scanner.tracking.frames.motion import Change, Region, convert_to_region, find_clusters
from scanner.tracking.frames.perspective import PerspectiveModel
from scanner.tracking.parameters import FrameParameters

_DIRECTIONS = np.array([(0, 1), (1, 0), (1, 1), (1, -1)])


class RetainedFrame(NamedTuple):
    time: float
    frame: Pyramid
    cells: NDArray[np.intp]
    """The flat indices of the thumbnail's cells that have new, sharp print."""
    known_cards: Set[Card]
    """Those detected before it, which a hand may have covered or moved."""


class Reading(NamedTuple):
    due_time: float
    indices: Detections
    known_cards: Set[Card]


def _find_sharp_cells(grey: Pixels, cells: NDArray[np.intp], min_levels: float) -> NDArray[np.intp]:
    """Select the `cells` with a second derivative in every direction. An edge or a motion blur has none."""
    offsets = (_DIRECTIONS @ (grey.shape[1], 1))[:, None]
    sums = np.add(grey.take(cells - offsets, mode="clip"), grey.take(cells + offsets, mode="clip"), dtype=int)
    return cells.compress(np.abs(sums - 2 * grey.take(cells).astype(int)).min(0) > min_levels)


class TransientCardReader:
    """Reads the sharp print of the previous frame that has not stayed.

    A reading is withheld for `retention_seconds`, in which a card that was only arriving comes to rest.
    """

    def __init__(self, parameters: FrameParameters, light: LightMeter) -> None:
        self._parameters, self._light = parameters, light
        self._retained: RetainedFrame | None = None
        self._readings = deque[Reading]()

    def retain_frame(
        self, time: float, frame: Pyramid, grey: Pixels, change: Change, known_cards: Set[Card]
    ) -> None:
        """A brief card matters only beside `known_cards`."""
        parameters, self._retained = self._parameters, None
        if known_cards and len(cells := np.flatnonzero(change.moving_ink)):
            cells = _find_sharp_cells(grey, cells, parameters.sharp_levels * self._light.level_scale)
            self._retained = RetainedFrame(time, frame, cells, known_cards)

    async def read_retained_frame(
        self, change: Change, cards: Sequence[Sighting], view: PerspectiveModel
    ) -> None:
        """`change` and `cards` are of the frame after it."""
        parameters, retained, size = self._parameters, self._retained, view.index_size
        if not (retained and size and (regions := self._find_vanished_print(retained.cells, change, size))):
            return
        proposals = Proposals.concatenate([await view.propose(retained.frame, region) for region in regions])
        known = [corner.position for sighting in cards for corner in sighting.corners]
        offsets = (proposals.poses[:, :, 2] @ (1, 1j))[:, None] - known
        is_new = (np.abs(offsets) > parameters.known_distance * size).all(1) & ~proposals.is_mark
        if is_new.any():
            indices = await classify_proposals(retained.frame, proposals.select(is_new))
            indices = suppress_non_maxima(indices.select(indices.confidence > parameters.plausible_presence))
            if len(indices.poses):
                due_time = retained.time + parameters.retention_seconds
                self._readings.append(Reading(due_time, indices, retained.known_cards))

    def take_due_cards(self, time: float, cards: Sequence[Sighting], deck: DeckEstimate) -> Vote:
        """Return the new cards of a reading that are not among `cards`. An unsure one needs two indices."""
        if not self._readings or time < self._readings[0].due_time:
            return (), ()
        _, indices, known_cards = self._readings.popleft()
        sightings, doubts = vote_on_cards(convert_to_detections([]), indices, deck=deck)
        known = {*known_cards, *(sighting.card for sighting in cards)}
        return (
            tuple(sighting for sighting in sightings if sighting.card not in known),
            tuple(doubt for doubt in doubts if len(doubt.corners) > 1 and known.isdisjoint(doubt.candidates)),
        )

    def _find_vanished_print(
        self, cells: NDArray[np.intp], change: Change, index_size: float
    ) -> list[Region]:
        """Print that has stayed is read like any other."""
        min_count, has_stayed = self._parameters.min_sharp_cells, change.still_ink.take(cells)
        if np.count_nonzero(~has_stayed) <= min_count:
            return []
        vanished, stayed = np.zeros((2, *change.still_ink.shape), bool)
        vanished.put(cells, ~has_stayed)
        stayed.put(cells, has_stayed)
        margin = math.ceil(self._parameters.transient_margin_distance * index_size * change.scale)
        return [
            convert_to_region(box, change.scale, is_second_pass=True)
            for box in find_clusters(vanished, margin)
            if np.count_nonzero(vanished[box]) > max(min_count, int(np.count_nonzero(stayed[box])))
        ]
