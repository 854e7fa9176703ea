"""Cards and hands on a virtual table. Positions are complex numbers, in millimetres from its centre."""

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from attrition_tabletop.core.cards import BySide, Card
from attrition_tabletop.war import War

CARD_WIDTH, CARD_HEIGHT = 63.5, 88.9
OUTLINE = tuple(complex(x * CARD_WIDTH, y * CARD_HEIGHT) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
HALF_VIEW = 275 + 155j
PALM_MM, ARM_MM = 40, 30  # Radii.


class Pose(NamedTuple):
    position: complex
    angle: float = 0.0
    scale: float = 1.0
    """Above 1 for a card that is held nearer to the camera."""

    def map_point(self, offset: complex) -> complex:
        return self.position + offset * cmath.rect(self.scale, self.angle)

    def covers(self, point: complex, margin: float = 0) -> bool:
        local = (point - self.position) * cmath.rect(1, -self.angle)
        return abs(local.real) < CARD_WIDTH / 2 + margin and abs(local.imag) < CARD_HEIGHT / 2 + margin


@dataclass(frozen=True, eq=False)
class Segment:
    """An interval in which a card or a hand is stationary, or makes one movement."""

    start: float
    end: float
    source: Pose
    target: Pose
    card: Card | None = None
    """None for a hand or a face-down card."""
    height: int = 0

    @cached_property
    def is_stationary(self) -> bool:
        return self.source == self.target

    def get_pose(self, time: float) -> Pose:
        if self.is_stationary:
            return self.target
        progress = (1 - math.cos(math.pi * min(1, max(0, (time - self.start) / (self.end - self.start))))) / 2
        old, new = self.source, self.target
        position = old.position + (new.position - old.position) * progress
        angle = old.angle + (new.angle - old.angle) * progress
        return Pose(position, angle, old.scale + (new.scale - old.scale) * progress)


def is_under_hand(hand: Pose, point: complex, margin: float = 0) -> bool:
    """A hand's angle points along its arm, towards the shoulder."""
    local = (point - hand.position) * cmath.rect(1, -hand.angle)
    return abs(local) < PALM_MM + margin or (local.real > 0 and abs(local.imag) < ARM_MM + margin)


class Camera(NamedTuple):
    tilt: float
    """Degrees from straight above."""
    roll: float = 0.0
    shift: complex = 0j
    size: tuple[int, int] = (1280, 720)

    def compute_homography(self) -> np.ndarray:
        """Map the table to pixels. With no roll or shift, the playing area fills the frame."""
        sin, cos, distance = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt)), 700
        lens = np.array([[1, 0, 0], [0, cos, 0], [0, -sin, distance]])
        nearest = distance - sin * HALF_VIEW.imag
        width, height = self.size
        focal = nearest * min(width / 2 / HALF_VIEW.real, height / 2 / (HALF_VIEW.imag * cos))
        rotation = cmath.rect(focal, math.radians(self.roll))
        centre = complex(width, height) / 2 + self.shift * width
        x, y = rotation.real, rotation.imag
        sensor = np.array([[x, -y, centre.real], [y, x, centre.imag], [0, 0, 1]])
        return np.asarray(sensor @ lens)


class Timeline:
    """Returns the segments that are active at a time. Times must not decrease."""

    def __init__(self, segments: list[Segment]) -> None:
        self._pending = sorted(segments, key=lambda segment: -segment.start)
        self._active: list[Segment] = []

    def advance_to(self, time: float) -> list[Segment]:
        while self._pending and self._pending[-1].start <= time:
            self._active.append(self._pending.pop())
            self._active.sort(key=lambda segment: segment.height)
        self._active = [segment for segment in self._active if segment.end > time]
        return self._active


def rewind_war(war: War) -> War:
    """Return the initial state of `war`."""
    limits = zip(war.reserves, war.challenges, strict=True)
    return War(
        reserves=BySide(*(None if left is None else left + spent for left, spent in limits)), rules=war.rules
    )


@dataclass
class Scenario:
    """The movements with which one War or several were played."""

    war: War
    """The ground truth of the last War."""
    cameras: list[tuple[float, Camera]]
    cards: list[Segment] = field(default_factory=list)
    hands: list[Segment] = field(default_factory=list)
    plays: list[tuple[int, Card, float]] = field(default_factory=list)
    """The turn index across all Wars, the card and the landing time of each card that was played."""
    duration: float = 0.0
    earlier_wars: list[War] = field(default_factory=list)

    @property
    def wars(self) -> list[War]:
        return [*self.earlier_wars, self.war]

    @property
    def turn_count(self) -> int:
        return sum(len(war.history) for war in self.wars)

    def get_camera(self, time: float) -> Camera:
        return self.cameras[bisect_right(self.cameras, time, key=lambda change: change[0]) - 1][1]

    def find_uncovered_time(self, card: Card, landing_time: float, min_seconds: float = 0.5) -> float | None:
        """Return when `card` first starts to be stationary and under no hand for `min_seconds`."""
        segments = (segment for segment in self.cards if segment.card is card and segment.is_stationary)
        stationary = [segment for segment in segments if landing_time <= segment.start + 1e-9]
        hands = [hand for hand in self.hands if landing_time < hand.end and hand.start < landing_time + 8]
        for segment in sorted(stationary, key=lambda segment: segment.start)[:2]:
            start_time = segment.start
            points = [segment.target.position, *map(segment.target.map_point, OUTLINE)]
            for time in np.arange(segment.start, min(segment.end, landing_time + 8), 0.04).tolist():
                poses = [hand.get_pose(time) for hand in hands if hand.start <= time < hand.end]
                is_shifted = self.get_camera(time) != self.get_camera(max(0, time - 0.04))
                if is_shifted or any(is_under_hand(pose, point) for pose in poses for point in points):
                    start_time = time + 0.04
                elif time - start_time >= min_seconds:
                    return start_time
        return None
