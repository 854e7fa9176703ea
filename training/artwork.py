"""The pictures in the centre of court cards."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from training.glyphs import distort_image
from training.painting import blend_mask, draw_shapes, fill_image, resize_image
from training.sampling import bernoulli, choice, randint, sample, sample_colour, uniform

ARTWORK_COLOURS = [(20, 20, 20), (40, 30, 210), (40, 200, 240), (160, 80, 30), (70, 140, 40), (255, 255, 255)]


@cache
def load_courts(directory: Path | None) -> list[np.ndarray]:
    """Return the centre artwork of the court cards and Aces in `directory`, on white."""
    courts = []
    for path in sorted(directory.rglob("*.png")) if directory else []:
        art = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
        is_court = any(word in path.stem.lower() for word in ("jack", "queen", "king", "ace_of_spades"))
        if is_court and art is not None and art.shape[0] >= 200 and art.shape[2:] == (4,):
            paper = fill_image(art.shape[0], art.shape[1], (255, 255, 255))
            blend_mask(paper, art[..., 3], art.shape[1] / 2, art.shape[0] / 2, art[..., :3].copy())
            side, top = int(art.shape[1] * 0.15), int(art.shape[0] * 0.09)
            courts.append(paper[top:-top, side:-side])
    return courts


def generate_court() -> np.ndarray:
    """Return rotationally symmetric artwork of random shapes and fine lines, on white."""
    art = fill_image(300, 190, (255, 255, 255))
    palette = sample([*ARTWORK_COLOURS, sample_colour(), sample_colour()], randint(3, 8))
    draw_shapes(art, palette, randint(40, 110), 65)
    draw_shapes(art, [*palette, *ARTWORK_COLOURS[:1] * 3], choice([0, randint(50, 300)]), 18)
    art[150:] = art[:150][::-1, ::-1]
    return art


def sample_artwork(width: float, height: float, courts: list[np.ndarray]) -> np.ndarray:
    """Return a variation of one of `courts`, as a rectangle or as an oval on white."""
    art = resize_image(choice(courts), width, height)
    art = art[:, ::-1] if bernoulli(0.5) else art
    if bernoulli(0.3):
        art = art[..., sample(range(3), 3)]
    art = cv2.convertScaleAbs(art, alpha=(contrast := uniform(0.7, 1)), beta=255 * (1 - contrast))
    if bernoulli(0.35):
        oval = (int(width / 2), int(height / 2)), (int(width * 0.7), int(height * 0.68))
        cv2.ellipse(art, *oval, 0, 0, 360, (255, 255, 255), int(width * uniform(0.25, 0.45)))
    return distort_image(art, uniform(0, 9), randint(3, 8))


def multiply_centred(image: np.ndarray, art: np.ndarray) -> tuple[int, int]:
    top, left = (image.shape[0] - art.shape[0]) // 2, (image.shape[1] - art.shape[1]) // 2
    destination = image[top : top + art.shape[0], left : left + art.shape[1]]
    destination[:] = cv2.multiply(destination, art, scale=1 / 255)
    return left, top
