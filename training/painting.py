"""Drawing primitives for the scene generator."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from training.glyphs import render_text
from training.sampling import bernoulli, choice, log_uniform, randint, uniform

Colour = tuple[float, ...]


def to_int32(points: ArrayLike) -> np.ndarray:
    """Truncate coordinates to the integer type that OpenCV's drawing functions take."""
    return np.asarray(points).astype(np.int32)


def fill_image(height: int, width: int, colour: Colour) -> np.ndarray:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def resize_image(image: np.ndarray, width: float, height: float) -> np.ndarray:
    size = max(1, round(width)), max(1, round(height))
    while image.shape[1] > 2 * size[0] and image.shape[0] > 2 * size[1]:
        image = cv2.pyrDown(image)
    return cv2.resize(image, size)


def scale_to_height(mask: np.ndarray, height: float) -> np.ndarray:
    return resize_image(mask, mask.shape[1] * height / len(mask), height)


def blend_mask(image: np.ndarray, mask: np.ndarray, x: float, y: float, ink: Colour | np.ndarray) -> None:
    """Blend `ink`, a colour or an image of the size of `mask`, through `mask` centred on `x`, `y`."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    right, bottom = max(left + mask.shape[1], 0), max(top + mask.shape[0], 0)
    destination = image[max(top, 0) : bottom, max(left, 0) : right]
    if not destination.size:
        return
    clipped = np.s_[max(-top, 0) :, max(-left, 0) :]
    height, width = destination.shape[:2]
    source = ink[clipped][:height, :width] if isinstance(ink, np.ndarray) else fill_image(height, width, ink)
    fraction = mask[clipped][:height, :width] * np.float32(1 / 255)
    destination[:] = cv2.blendLinear(source, destination, fraction, 1 - fraction)


def draw_text(image: np.ndarray, x: float, y: float, height: float, ink: Colour, length: int) -> None:
    mask = scale_to_height(render_text(length), height)
    blend_mask(image, np.rot90(mask, choice([0, 0, 0, 1, 2])), x, y, ink)


def draw_shapes(image: np.ndarray, palette: list[Colour], count: int, max_radius: float) -> None:
    """Draw `count` random polygons, ellipses, arcs, hatchings and polylines."""
    height, width = image.shape[:2]
    for _ in range(count):
        x, y, radius = randint(0, width), randint(0, height), log_uniform(max_radius / 10, max_radius)
        ink, kind, thickness = choice(palette), randint(0, 4), randint(1, 3)
        offsets = [(uniform(-radius, radius), uniform(-radius, radius)) for _ in range(randint(3, 5))]
        points = to_int32(np.add(offsets, (x, y)))
        axes = int(radius * uniform(0.3, 0.7)) + 1, int(radius * uniform(0.2, 0.7)) + 1
        if kind == 0:
            cv2.fillPoly(image, [points], ink, cv2.LINE_AA)
            if bernoulli(0.5):
                cv2.polylines(image, [points], True, choice(palette), thickness)
        elif kind == 1:
            cv2.ellipse(image, (x, y), axes, randint(0, 180), 0, 360, ink, -1)
        elif kind == 2:
            angle, extent = randint(0, 360), randint(150, 400)
            cv2.ellipse(image, (x, y), axes, angle, 0, extent, ink, thickness, cv2.LINE_AA)
        elif kind == 3:
            step = to_int32([randint(-6, 6), randint(3, 7)])
            cv2.polylines(image, [points[:2] + step * n for n in range(randint(2, 7))], False, ink, thickness)
        else:
            cv2.polylines(image, [points], False, ink, thickness, cv2.LINE_AA)
