"""Advice on the camera's position and the light, from the frames and the detected indices."""

from collections import Counter, deque
from enum import Enum
from operator import attrgetter
from statistics import median

from scanner.tracking.frames.look import Look
from scanner.tracking.parameters import DEFAULT_PARAMETERS, TrackerParameters

SAMPLE_COUNT = 15


class Framing(Enum):
    UNKNOWN = "Lay a card face up where you will play."
    GOOD = "The view is good."
    TOO_FLAT = "The view is too flat. Raise the camera, so that it looks down more."
    TOO_FAR = "The cards look too small. Move the camera closer."
    TOO_DARK = "The view is too dark. Add light."
    BLIND = "The camera cannot see. Uncover it, or add light."


class FramingEstimator:
    def __init__(self, parameters: TrackerParameters = DEFAULT_PARAMETERS) -> None:
        self._parameters = parameters.frames
        self._samples: deque[tuple[float, float]] = deque(maxlen=SAMPLE_COUNT)
        self._lighting: deque[tuple[bool, bool]] = deque(maxlen=SAMPLE_COUNT)
        self._geometry = Framing.UNKNOWN
        self._counts = Counter[Framing]()

    def update(self, look: Look) -> Framing:
        self._lighting.append((look.is_blind, look.is_dim))
        blind_count, dim_count = map(sum, zip(*self._lighting, strict=True))
        self._update_geometry(look)
        faults = [Framing.TOO_DARK] * (2 * dim_count > len(self._lighting)) + [self._geometry]
        if look.is_blind and blind_count >= min(3, len(self._lighting)):
            faults.insert(0, Framing.BLIND)
        self._counts.update(faults)
        return faults[0]

    def list_lasting_faults(self) -> list[Framing]:
        """Return the faults of the view that lasted for at least half of the looks that could show them."""
        counts = self._counts
        measured_count = counts[Framing.GOOD] + counts[Framing.TOO_FLAT] + counts[Framing.TOO_FAR]
        totals = dict.fromkeys((Framing.TOO_FLAT, Framing.TOO_FAR), measured_count)
        totals[Framing.TOO_DARK] = measured_count + counts[Framing.UNKNOWN]
        return [fault for fault, total in totals.items() if 2 * counts[fault] >= total > 0]

    def _update_geometry(self, look: Look) -> None:
        # The marks on printed cards are smaller than their indices, so each card's largest corner is used.
        if corners := [max(card.corners, key=attrgetter("size")) for card in look.cards or look.unsure]:
            tilts, sizes = zip(*((corner.tilt, corner.size) for corner in corners), strict=True)
            self._samples.append((median(tilts), median(sizes)))
            tilt, size = map(median, zip(*self._samples, strict=True))
            if tilt > self._parameters.max_tilt_degrees:
                self._geometry = Framing.TOO_FLAT
            else:
                self._geometry = Framing.TOO_FAR if size < self._parameters.min_index_pixels else Framing.GOOD
