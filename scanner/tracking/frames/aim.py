"""Directions that centre the camera on the play area, for a player who cannot see the viewfinder."""

from statistics import median

from attrition_tabletop.core.cards import Card
from scanner.tracking.frames.look import Look

SAMPLE_COUNT = 5
MAX_OFFSET = 0.25
"""From the centre, as a fraction of the frame."""
NEW_CARD_SECONDS = 8


class AimEstimator:
    """Uses the positions at which the latest cards first appeared, so that the Boneyard does not count."""

    def __init__(self) -> None:
        self._offsets: dict[Card, complex] = {}
        self._detection_times: dict[Card, float] = {}

    def update(self, look: Look, width: int, height: int) -> str:
        """Return how to turn the camera, or "" if the cards are near the centre."""
        # While the camera is being aimed at the first cards, their current positions apply.
        is_aiming = len(self._offsets) < SAMPLE_COUNT
        for sighting in look.cards:
            card, last_time = sighting.card, self._detection_times.get(sighting.card)
            self._detection_times[card] = look.time
            if is_aiming or last_time is None or look.time - last_time > NEW_CARD_SECONDS:
                centre = sum(corner.position for corner in sighting.corners) / len(sighting.corners)
                self._offsets.pop(card, None)
                self._offsets[card] = complex(centre.real / width - 0.5, centre.imag / height - 0.5)
        self._offsets = dict(list(self._offsets.items())[-SAMPLE_COUNT:])
        visible = [self._offsets[new.card] for new in look.cards if new.card in self._offsets]
        offsets = visible if is_aiming else list(self._offsets.values())
        if not offsets:
            return ""
        x, y = median(offset.real for offset in offsets), median(offset.imag for offset in offsets)
        if max(abs(x), abs(y)) <= MAX_OFFSET:
            return ""
        if abs(x) >= abs(y):
            return f"Turn the camera a little to its {'right' if x > 0 else 'left'}."
        return f"Tilt the camera {'down' if y > 0 else 'up'} a little."
