"""A card's picture with its annotated features, and the drawing steps that all kinds of card share."""

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from scanner.detection.labels import MARK_SIZE_RATIO
from training.painting import Colour, blend_mask, fill_image, resize_image
from training.sampling import bernoulli, choice, randint, sample_colour, uniform

HEIGHT = 352
MM = HEIGHT / 88.9
MARK_LABEL = -1, -1
MARKER_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
PROBE_GRID = np.array([(x, y) for x in (-0.4, -0.13, 0.13, 0.4) for y in (-0.4, 0, 0.4)])


@dataclass
class Feature:
    """An index or a mark. `probes` are points on its rank, then as many on its suit."""

    label: tuple[int, int]
    """The classes of the symbol and of the suit, or `MARK_LABEL`."""
    pose: np.ndarray
    probes: np.ndarray

    def transform(self, affine: np.ndarray) -> Feature:
        pose = affine @ np.vstack([self.pose, (0, 0, 1)])
        return Feature(self.label, pose, self.probes @ affine[:, :2].T + affine[:, 2])


@dataclass
class Face:
    image: np.ndarray
    features: list[Feature] = field(default_factory=list)


class Stamp(NamedTuple):
    """A coverage mask and its ink, which is a colour or an image of the same size."""

    mask: np.ndarray
    ink: Colour | np.ndarray

    def resize(self, width: float, height: float) -> Stamp:
        ink = resize_image(self.ink, width, height) if isinstance(self.ink, np.ndarray) else self.ink
        return Stamp(resize_image(self.mask, width, height), ink)

    def draw(self, image: np.ndarray, x: float, y: float, is_inverted: bool = False) -> None:
        step = -1 if is_inverted else 1
        ink = self.ink[::step, ::step].copy() if isinstance(self.ink, np.ndarray) else self.ink
        blend_mask(image, self.mask[::step, ::step], x, y, ink)

    def draw_at_both_ends(self, image: np.ndarray, x: float, y: float) -> None:
        self.draw(image, x, y)
        self.draw(image, image.shape[1] - x, HEIGHT - y, is_inverted=True)


def create_blank(paper: Colour) -> Face:
    return Face(fill_image(HEIGHT, round(choice([63.5, 63.5, 63.5, 57, 57, 59, 53]) * MM), paper))


def compute_half_turn(face: Face) -> np.ndarray:
    return np.array([[-1, 0, face.image.shape[1] - 1], [0, -1, HEIGHT - 1]], float)


def add_marks(face: Face) -> None:
    side = round(uniform(10, 13) * MM)
    x, y = face.image.shape[1] - side / 2 - uniform(3, 6) * MM, side / 2 + uniform(3, 6) * MM
    if bernoulli(0.3):
        y = HEIGHT - y if not face.features else y
    quiet_zone = round(side + uniform(2.5, 5) * MM)
    Stamp(np.full((quiet_zone, quiet_zone), 255, np.uint8), (245, 245, 245)).draw_at_both_ends(
        face.image, x, y
    )
    if bernoulli(0.5):
        Stamp(np.full((side, side), 255, np.uint8), (uniform(120, 220), 225, 248)).draw_at_both_ends(
            face.image, x, y
        )
    ink = choice([sample_colour(5, 45), sample_colour(5, 45), (uniform(15, 50), 25, uniform(80, 190))])
    Stamp(255 - MARKER_DICTIONARY.generateImageMarker(randint(0, 999), side), ink).draw_at_both_ends(
        face.image, x, y
    )
    size = side * MARK_SIZE_RATIO
    probes = np.vstack([PROBE_GRID * side + (x, y)] * 2)
    mark = Feature(MARK_LABEL, np.array([[size, 0, x], [0, size, y]]), probes)
    face.features += [mark, mark.transform(compute_half_turn(face))]


def sample_paper() -> Colour:
    level = uniform(225, 255)
    return level - choice([0, uniform(0, 15), uniform(0, 50)]), level - uniform(0, 8), level
