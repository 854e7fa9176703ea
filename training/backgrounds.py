"""Generates table surfaces: cloth, wood, patterns, text and clutter."""

import cv2
import numpy as np

from training.noise import sample_noise, sample_smooth_noise
from training.painting import Colour, blend_mask, draw_shapes, draw_text, fill_image, resize_image
from training.sampling import bernoulli, choice, gauss, log_uniform, randint, sample_colour, uniform
from training.suits import render_suit


def _sample_surface() -> Colour:
    level, wood = uniform(0, 255), uniform(60, 230)
    grey = tuple(level + gauss(0, 8) for _ in range(3))
    brown = wood * uniform(0.3, 0.8), wood * uniform(0.65, 0.9), wood
    light, dark, random = sample_colour(205, 250), sample_colour(0, 40), sample_colour()
    return choice([grey, grey, light, dark, brown, brown, random, (60, uniform(80, 150), 30)])


def _generate_knit(side: int) -> np.ndarray:
    stitch = sample_noise(randint(3, 6), randint(2, 4))
    stitch = np.hstack([stitch, stitch[:, ::-1]]) if bernoulli(0.6) else stitch
    ys, xs = np.indices((side, side), np.float32) / log_uniform(2, 11)
    distortion = uniform(0.2, 1.5)
    xs, ys = (axis + sample_smooth_noise(side, side, 6, 6) * distortion for axis in (xs, ys))
    cloth = cv2.remap(np.tile(stitch, (3, 3)), xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    cell_count = randint(25, 90)
    return np.asarray(cloth + sample_smooth_noise(side, side, cell_count, cell_count) * uniform(0.1, 0.6))


def _generate_carpet(side: int) -> np.ndarray:
    """Return a height map like that of carpet, cork or stone."""
    cell_count = int(log_uniform(14, 130))
    coarse, fine = (sample_smooth_noise(side, side, count, count) for count in (cell_count, cell_count * 2))
    height = coarse + fine * uniform(0.1, 0.7)
    return np.asarray(choice([height, np.abs(height) * 1.6 - 1.2, np.minimum(height + uniform(0, 2), 0) * 3]))


def _generate_wood(side: int) -> np.ndarray:
    rings = np.linspace(0, log_uniform(3, 30), side, dtype=np.float32)
    rings = rings + sample_smooth_noise(side, side, randint(2, 5), randint(3, 9)) * uniform(0.2, 1.5)
    pores = sample_smooth_noise(side, side, randint(8, 50), randint(60, 200))
    return np.asarray(0.7 - 2.5 * (rings % 1) ** uniform(1, 5) + pores * uniform(0.3, 1))


def generate_background(side: int) -> np.ndarray:
    base = _sample_surface()
    image, kind = fill_image(side, side, base), choice(["plain", "grain", "tiles", "clutter", "print"])
    if kind == "tiles":
        tile = fill_image(step := randint(8, 90), randint(8, 90), base)
        draw_shapes(tile, [sample_colour(), _sample_surface(), _sample_surface()], randint(2, 12), step)
        image = cv2.copyMakeBorder(tile, 0, side, 0, side, choice([cv2.BORDER_WRAP, cv2.BORDER_REFLECT]))
        image = image[:side, :side].copy()
    elif kind == "clutter":
        palette = [choice([sample_colour, _sample_surface])() for _ in range(6)]
        draw_shapes(image, palette, randint(5, 90), side / 2)
    elif kind == "print":
        ink = choice([(20, 20, 20), (240, 240, 240), (40, 30, 200), sample_colour()])
        size = log_uniform(7, 40)
        for _ in range(randint(4, 22)):
            x, y = randint(0, side), randint(0, side)
            if bernoulli(0.3):
                box = int(x - size), int(y - size), int(2 * size), int(2 * size)
                cv2.rectangle(image, box, _sample_surface(), -1)
            if bernoulli(0.12):
                blend_mask(image, resize_image(render_suit(choice("CDHS")), size, size), x, y, ink)
            else:
                draw_text(image, x, y, size * uniform(0.7, 1.3), ink, choice([1, 1, 2, randint(2, 8)]))
    grain = np.zeros((side, side), np.float32)
    for _ in range(3 if kind == "grain" else 1):
        cell_count = int(log_uniform(4, 200))
        strength = log_uniform(3, 35) if kind == "grain" else uniform(0, 7)
        grain += sample_smooth_noise(side, side, cell_count, choice([cell_count, randint(2, 12)])) * strength
    image = cv2.add(image, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    if bernoulli(0.6 if kind in ("plain", "grain") else 0.15):
        generate = choice(
            [_generate_knit, _generate_knit, _generate_carpet, _generate_carpet, _generate_wood]
        )
        relief = np.exp(generate(side).clip(-4, 1.5) * log_uniform(0.06, 0.55))
        image = cv2.multiply(image, cv2.merge([relief] * 3), dtype=cv2.CV_8U)
    elif bernoulli(0.25):
        speck_colour = tuple(level * uniform(0.3, 0.9) for level in base)
        draw_shapes(image, [speck_colour], randint(5, 40), 8)
    return image


def rotate_background(image: np.ndarray) -> np.ndarray:
    side = len(image)
    rotation = cv2.getRotationMatrix2D((side / 2, side / 2), uniform(0, 360), uniform(0.9, 1.5))
    return cv2.warpAffine(image, rotation, (side, side), borderMode=cv2.BORDER_REFLECT)
