"""Finds undetected cards next to a Clash: covered regions enclosed by bare table, which a hand is not."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

from scanner.tracking.frames.look import Look
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.track import Track

AXIAL_STEPS = 1, -1, 1j, -1j
DIAGONAL_STEPS = 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j

KnownCards = Sequence[tuple[complex, float]]
"""The centre of each detected card, and its uncertainty in card diagonals."""


class Probe:
    """A sampled position. A `cell` is an offset from it, in steps of a grid."""

    def __init__(self, centre: complex, diagonal: float, parameters: TrackParameters) -> None:
        self._centre, self._diagonal, self._parameters = centre, diagonal, parameters
        self._size = diagonal / parameters.min_diagonal_distance
        self._start_time = math.inf
        self._was_bare = self.has_object = False

    def update(self, look: Look, cards: KnownCards) -> None:
        parameters = self._parameters
        if self._measure_nearest(cards, 0) < parameters.inside_card_diagonals:
            self._was_bare = self.has_object = False
        elif not self._was_bare:
            self._was_bare, self._start_time = look.is_bare(self._centre, self._size), math.inf
        elif not look.is_covered(self._centre, self._size):
            self._start_time = math.inf
        else:
            self._start_time = min(self._start_time, look.time)
            if not self.has_object and look.time - self._start_time > parameters.probe_covered_seconds:
                self.has_object = self._extends_beyond(cards, look) and self._is_enclosed(cards, look)

    def _locate_cell(self, cell: complex) -> complex:
        return self._centre + cell * self._parameters.probe_step_diagonals * self._diagonal

    def _measure_nearest(self, cards: KnownCards, cell: complex) -> float:
        point = self._locate_cell(cell)
        return min(abs(centre - point) / self._diagonal - uncertainty for centre, uncertainty in cards)

    def _extends_beyond(self, cards: KnownCards, look: Look) -> bool:
        """At a high tilt a known card's edge can cover the probe, but not a cell further out."""
        return any(
            self._measure_nearest(cards, cell) > self._parameters.outside_card_diagonals
            and look.is_covered(self._locate_cell(cell), self._size)
            for cell in AXIAL_STEPS
        )

    def _is_enclosed(self, cards: KnownCards, look: Look) -> bool:
        """Flood-fill the cells that are not bare. An arm extends further than `arm_diagonals`."""
        parameters, visited, frontier = self._parameters, {0j}, [0j]
        while frontier:
            is_far = abs(cell := frontier.pop()) * parameters.probe_step_diagonals > parameters.arm_diagonals
            if is_far and self._measure_nearest(cards, cell) > parameters.inside_card_diagonals:
                return False
            neighbours = [cell + step for step in AXIAL_STEPS + DIAGONAL_STEPS if cell + step not in visited]
            visited.update(neighbours)
            frontier += (new for new in neighbours if not look.is_bare(self._locate_cell(new), self._size))
        return True


class UnreadNeighbourDetector:
    def __init__(self, parameters: TrackParameters) -> None:
        self._parameters = parameters
        self._probes: dict[Track, list[Probe]] = {}

    def clear(self) -> None:
        self._probes = {}

    def update(self, look: Look, active: Sequence[Track], clash: Sequence[Track]) -> None:
        """Set `has_unread_neighbour` on the tracks of the open `clash`."""
        self._probes = {track: self._probes.get(track, []) for track in clash}
        if not clash or not all(track.latest.is_visible for track in clash):
            return
        step = self._parameters.probe_step_diagonals
        cards = [(card.last_position, step * (len(card.corners) == 1)) for card in active if card.is_visible]
        for track, probes in self._probes.items():
            if not probes and len(track.latest.corners) > 1:
                probes += self._create_probes(track.latest)
            for probe in probes:
                probe.update(look, cards)
            track.has_unread_neighbour = any(probe.has_object for probe in probes)

    def _create_probes(self, track: Track) -> list[Probe]:
        parameters, count = self._parameters, self._parameters.probe_count
        spans = (abs(first.position - second.position) for first, second in combinations(track.corners, 2))
        diagonal = max(parameters.min_diagonal_distance * track.size, *spans)
        radius = parameters.probe_radius_diagonals * diagonal
        offsets = (cmath.rect(radius, math.tau * index / count) for index in range(count))
        return [Probe(track.last_position + offset, diagonal, parameters) for offset in offsets]
