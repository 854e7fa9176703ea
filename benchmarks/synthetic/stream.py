"""Simulates the scanner's observations of a scenario, with errors, without rendering video."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random

import numpy as np

from attrition_tabletop.core.cards import DECK, Card, Rank, Suit
from benchmarks.synthetic.scene import OUTLINE, Camera, Pose, Scenario, Segment, Timeline, is_under_hand
from scanner.results import Corner, Doubt, Sighting
from scanner.tracking import Look
from scanner.tracking.frames.look import Coverage

INDEX_LENGTH_MM = 16
INDEX_OFFSETS = (-25 - 33j, 25 + 33j)
SETTLING_SECONDS = 0.05
FALSE_POSITIVE_REPEAT = 0.89
"""The probability that the next frame has the same false positive."""
SWAPPED_SUITS = dict(zip(Suit, (Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES, Suit.CLUBS), strict=True))
# Shadows make an object cover more of the table than its outline.
CARD_MARGIN_MM, HAND_MARGIN_MM = 6, 9
INDEX_MARGIN_MM = 5
_CARD_RADIUS_MM = abs(OUTLINE[0]) + 2 * CARD_MARGIN_MM

Index = tuple[complex, Corner]
InView = list[tuple[Segment, tuple[Corner, ...]]]


@dataclass(frozen=True)
class ErrorRates:
    """Probabilities per unoccluded card and frame."""

    missed: float = 0.0
    unsure: float = 0.0
    misclassified: float = 0.0
    false_positive: float = 0.0
    repeat: float = 0.0
    """The probability that the next frame has the same error for a card."""
    always_unsure: float = 0.0
    """The probability that a card is unsure in every frame, until it is moved."""


MEASURED_ERROR_RATES = ErrorRates(
    missed=0.0015,
    unsure=0.0015,
    misclassified=0.0002,
    false_positive=0.0063,
    repeat=0.75,
    always_unsure=0.001,
)
"""Each is at least the mean rate in 23 videos of `hands_free_films`. Single videos can be much worse."""


@lru_cache(4096)
def _project_index(camera: Camera, pose: Pose, offset: complex) -> Index:
    down = 1j if offset.imag < 0 else -1j
    homography = camera.compute_homography()
    centre, below, beside = (
        complex(*(image := homography @ (point.real, point.imag, 1))[:2] / image[2])
        for point in (pose.map_point(offset + step) for step in (0, down, down * -1j))
    )
    below, beside = below - centre, beside - centre
    size = INDEX_LENGTH_MM * math.sqrt(abs((beside.conjugate() * below).imag))
    angle = math.degrees(cmath.phase(beside + below * -1j))
    return pose.map_point(offset), Corner(centre.real, centre.imag, size, angle)


@lru_cache(16384)
def _covers(segment: Segment, point: complex) -> bool:
    return segment.target.covers(point, INDEX_MARGIN_MM)


@lru_cache(64)
def _list_visible_indices(
    camera: Camera, stationary: tuple[Segment, ...]
) -> list[tuple[Segment, list[Index]]]:
    """Return the face-up cards, bottom first, each with the indices that no other card covers."""
    visible = []
    for depth, segment in enumerate(stationary):
        if segment.card:
            indices = [_project_index(camera, segment.target, offset) for offset in INDEX_OFFSETS]
            # The top card covers most indices of a pile, so it is tested first.
            for other in stationary[:depth:-1]:
                if not (indices := [index for index in indices if not _covers(other, index[0])]):
                    break
            else:
                visible.append((segment, indices))
    return visible


def _is_hidden(point: complex, hands: list[Pose], cards: list[Pose]) -> bool:
    for hand in hands:
        if is_under_hand(hand, point, 6):
            return True
    return bool(cards) and any(card.covers(point, INDEX_MARGIN_MM) for card in cards)


def _pick_similar_card(card: Card, random: Random) -> Card:
    if random.random() < 0.5:
        return Card.of(card.rank, SWAPPED_SUITS[card.suit])
    return Card.of(random.choice([rank for rank in Rank if rank is not card.rank]), card.suit)


@lru_cache(8)
def _invert_homography(camera: Camera) -> list[list[float]]:
    return list(np.linalg.inv(camera.compute_homography()).tolist())


@lru_cache(1024)
def _locate_on_table(camera: Camera, position: complex) -> complex | None:
    """Return the point of the table at the pixel `position`, or None outside the frame."""
    x, y, (width, height) = position.real, position.imag, camera.size
    if not (0 <= x < width and 0 <= y < height):
        return None
    real, imag, depth = [a * x + b * y + c for a, b, c in _invert_homography(camera)]
    return complex(real, imag) / depth


class SimulatedSurface:
    """The table, covered by every card and hand. Their poses are computed when it is first sampled."""

    def __init__(self, camera: Camera, cards: list[Segment], hands: list[Segment], time: float) -> None:
        self._camera, self._segments, self._time = camera, (cards, hands), time

    @cached_property
    def _poses(self) -> list[list[Pose]]:
        return [[segment.get_pose(self._time) for segment in segments] for segments in self._segments]

    def get_coverage(self, position: complex, size: float) -> Coverage:
        if (point := _locate_on_table(self._camera, position)) is None:
            return Coverage.UNKNOWN
        cards, hands = self._poses
        for card in cards:
            if abs(card.position - point) < _CARD_RADIUS_MM and card.covers(point, CARD_MARGIN_MM):
                return Coverage.COVERED
        for hand in hands:
            if is_under_hand(hand, point, HAND_MARGIN_MM):
                return Coverage.COVERED
        return Coverage.BARE


class _SimulatedScanner:
    def __init__(self, rates: ErrorRates, random: Random) -> None:
        self._rates, self._random = rates, random
        self._errors: dict[Segment, Sighting | Doubt | None] = {}
        self._false_positive: Sighting | None = None
        self._lasting_doubts: dict[Segment, Doubt | None] = {}
        """An entry for every segment that has been in view."""

    def detect(self, in_view: InView) -> list[Sighting | Doubt]:
        random, rates = self._random, self._rates
        if self._errors:
            errors, visible = self._errors.items(), dict(in_view)
            self._errors = {
                key: old for key, old in errors if key in visible and random.random() < rates.repeat
            }
        detections = [self._detect_card(segment, corners) for segment, corners in in_view]
        if self._false_positive and random.random() >= FALSE_POSITIVE_REPEAT:
            self._false_positive = None
        rate = rates.false_positive * len(in_view) * (1 - FALSE_POSITIVE_REPEAT)
        if not self._false_positive and random.random() < rate:
            near = random.choice(in_view)[1][0]
            false_corner = Corner(near.x + random.gauss(0, 80), near.y + random.gauss(0, 80), near.size, 0)
            self._false_positive = Sighting(random.choice(DECK), random.uniform(0.85, 0.97), (false_corner,))
        return [detection for detection in (*detections, self._false_positive) if detection]

    def _detect_card(self, segment: Segment, corners: tuple[Corner, ...]) -> Sighting | Doubt | None:
        assert segment.card
        random, rates = self._random, self._rates
        sample = random.random()
        if segment in self._lasting_doubts:
            # After the first frame errors start less often, so that their rate per frame is constant.
            sample /= 1 - rates.repeat
        elif random.random() < rates.always_unsure:
            self._lasting_doubts[segment] = self._create_doubt(segment.card, corners)
        else:
            self._lasting_doubts[segment] = None
        if doubt := self._lasting_doubts[segment]:
            return replace(doubt, corners=corners)
        if segment not in self._errors and sample < rates.missed + rates.unsure + rates.misclassified:
            self._errors[segment] = self._create_error(segment.card, corners, sample)
        if segment in self._errors:
            return self._errors[segment]
        return Sighting(segment.card, 1 - 0.1 * random.random() ** 4 / len(corners) ** 3, corners)

    def _create_error(
        self, card: Card, corners: tuple[Corner, ...], sample: float
    ) -> Sighting | Doubt | None:
        if sample < self._rates.misclassified:
            return Sighting(_pick_similar_card(card, self._random), self._random.uniform(0.85, 0.98), corners)
        if sample < self._rates.misclassified + self._rates.unsure:
            return self._create_doubt(card, corners)
        return None

    def _create_doubt(self, card: Card, corners: tuple[Corner, ...]) -> Doubt:
        other, probability = _pick_similar_card(card, self._random), self._random.uniform(0.5, 0.85)
        candidates = (card, other) if self._random.random() < probability else (other, card)
        return Doubt(candidates, (probability, 0.95 - probability), corners)


class VisibilityModel:
    """Computes what the camera can see. Times must not decrease."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._cards, self._hands = Timeline(scenario.cards), Timeline(scenario.hands)

    def advance_to(self, time: float) -> InView:
        """Return the stationary cards with their visible corners."""
        camera, present = self._scenario.get_camera(time), self._cards.advance_to(time)
        hands = [hand.get_pose(time) for hand in self._hands.advance_to(time)]
        moving = [segment.get_pose(time) for segment in present if not segment.is_stationary]
        in_view = []
        if camera == self._scenario.get_camera(max(0, time - SETTLING_SECONDS)):
            stationary = tuple(segment for segment in present if segment.is_stationary)
            for segment, indices in _list_visible_indices(camera, stationary):
                corners = tuple([corner for point, corner in indices if not _is_hidden(point, hands, moving)])
                if corners and time - segment.start >= SETTLING_SECONDS:
                    in_view.append((segment, corners))
        return in_view

    def create_surface(self, time: float) -> SimulatedSurface:
        cards, hands = self._cards.advance_to(time).copy(), self._hands.advance_to(time).copy()
        return SimulatedSurface(self._scenario.get_camera(time), cards, hands, time)


def simulate_looks(
    scenario: Scenario, frame_rate: float, errors: ErrorRates, random: Random, unread: Segment | None = None
) -> Iterator[Look]:
    visibility, scanner = VisibilityModel(scenario), _SimulatedScanner(errors, random)
    for frame_index in range(int(scenario.duration * frame_rate)):
        in_view = visibility.advance_to(time := frame_index / frame_rate)
        detections = scanner.detect([pair for pair in in_view if pair[0] is not unread])
        sure = tuple(detection for detection in detections if isinstance(detection, Sighting))
        unsure = tuple(detection for detection in detections if isinstance(detection, Doubt))
        yield Look(time, sure, unsure, visibility.create_surface(time))
