"""Scan results. Positions and sizes are in pixels of the upright image."""

from dataclasses import dataclass
from functools import cached_property

from attrition_tabletop.core.cards import Card


@dataclass(frozen=True)
class Corner:
    """The centre of an index or a mark, its length, and its clockwise rotation in degrees."""

    x: float
    y: float
    size: float
    angle: float
    tilt: float = 0.0
    """An estimate of the angle between the card's normal and the camera's axis, in degrees."""

    @cached_property
    def position(self) -> complex:
        return complex(self.x, self.y)


@dataclass(frozen=True)
class Sighting:
    card: Card
    confidence: float
    corners: tuple[Corner, ...]


@dataclass(frozen=True)
class Doubt:
    """A probable card below the confidence of a `Sighting`. Candidates are in descending probability."""

    candidates: tuple[Card, ...]
    chances: tuple[float, ...]
    corners: tuple[Corner, ...]


@dataclass(frozen=True)
class Mark:
    """One of the two marks on a printed card. `attrition_tabletop.marks` maps `number` to the card."""

    number: int
    x: float
    y: float
    size: float


@dataclass(frozen=True)
class Scan:
    size: tuple[int, int]
    cards: tuple[Sighting, ...] = ()
    unsure: tuple[Doubt, ...] = ()
    marks: tuple[Mark, ...] = ()
