"""Symbols that are not French suits: German, Swiss, Spanish and Italian suits, and a Joker's signs."""

import cv2
import numpy as np

from training.glyphs import crop_to_content, render_pictogram, render_text
from training.painting import Colour, blend_mask, fill_image, resize_image, to_int32
from training.sampling import bernoulli, choice, randint, sample_colour, uniform
from training.suits import render_suit

SIDE = 96
BLACK, WHITE = (25, 25, 25), (255, 255, 255)
RED, YELLOW, GREEN, BLUE, BROWN = (40, 35, 205), (50, 200, 240), (60, 145, 50), (180, 100, 40), (40, 85, 140)
SIGN_CHARACTERS, PICTOGRAMS = "OOOoKER$#%+x0123456789", "●■▲☾♛♞⚜✿♪☂⚓☀✚"

Layer = tuple[np.ndarray, Colour]
"""A coverage mask of `SIDE` x `SIDE` pixels, and its colour."""


def _fill_oval(y: float, half_width: float, half_height: float) -> np.ndarray:
    """Lengths are fractions of `SIDE`, and are varied a little."""
    axes = to_int32([half_width * SIDE * uniform(0.8, 1), half_height * SIDE * uniform(0.9, 1)]).tolist()
    return cv2.ellipse(np.zeros((SIDE, SIDE), np.uint8), (SIDE // 2, int(y * SIDE)), axes, 0, 0, 360, 255, -1)


def _fill_profile(*profile: tuple[float, float]) -> np.ndarray:
    """Return a symmetric shape from the y and the half width of each point of its outline."""
    right = np.array([(0.5 + half_width * uniform(0.75, 1), y) for y, half_width in profile])
    outline = np.vstack([right, right[::-1] * (-1, 1) + (1, 0)])
    return cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [to_int32(outline * SIDE)], 255)


def _fill_star() -> np.ndarray:
    count, inner_radius = choice([5, 5, 5, 6, 8]), uniform(0.15, 0.28)
    points = np.tile([0.48, inner_radius], count) * np.exp(np.arange(2 * count) * np.pi / count * 1j)
    outline = np.column_stack([0.5 + points.imag, 0.5 - points.real])
    return cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [to_int32(outline * SIDE)], 255)


def _shade_half(suit: str, colours: tuple[Colour, Colour]) -> list[Layer]:
    """German leaves and hearts have the outline of a spade or heart, and one half shaded or hatched."""
    mask = np.pad(resize_image(render_suit(suit), SIDE - 8, SIDE - 8), 4)
    half = mask * (np.arange(SIDE) > SIDE // 2)
    if bernoulli(0.6):
        half[np.arange(SIDE) % (period := randint(9, 16)) < period // 2] = 0
    return [(mask, colours[0]), (half, colours[1])]


def _sample_layers() -> list[Layer]:
    accent = choice([RED, GREEN, BLUE, YELLOW, BROWN])
    stem = _fill_profile((0.6, 0.05), (0.98, 0.08))
    match choice(["acorn", "bell", "leaf", "leaf", "heart", "coin", "cup", "sword", "baton", "shield"]):
        case "acorn":
            nut = _fill_oval(0.38, 0.25, 0.35), choice([RED, YELLOW, BROWN])
            return [(stem, GREEN), nut, (_fill_oval(0.68, 0.32, 0.18), choice([GREEN, BROWN]))]
        case "bell":
            band = _fill_oval(0.48, 0.44, 0.1), choice([RED, GREEN, YELLOW])
            return [(stem, accent), (_fill_oval(0.46, 0.44, 0.42), choice([YELLOW, YELLOW, RED])), band]
        case "leaf":
            return _shade_half("S", (GREEN, choice([YELLOW, (110, 215, 160), (25, 70, 20)])))
        case "heart":
            return _shade_half("H", (RED, choice([YELLOW, (20, 15, 90)])))
        case "coin":
            return [(_fill_oval(0.5, 0.47, 0.47), YELLOW), (_fill_oval(0.5, 0.3, 0.28), accent)]
        case "cup":
            cup = _fill_profile((0.04, 0.36), (0.42, 0.33), (0.58, 0.07), (0.82, 0.07), (0.96, 0.3))
            return [(cup, choice([RED, YELLOW])), (_fill_oval(0.2, 0.36, 0.1), accent)]
        case "sword":
            blade = _fill_profile((0.02, 0), (0.2, 0.09), (0.72, 0.09)), BLUE
            return [(stem, accent), blade, (_fill_oval(0.72, 0.25, 0.05), YELLOW)]
        case "baton":
            return [(_fill_profile((0.02, 0.08), (0.14, 0.22), (0.5, 0.12), (0.97, 0.06)), accent)]
        case _:
            shield = _fill_profile((0.05, 0.44), (0.6, 0.42), (0.97, 0))
            return [(shield, YELLOW), (_fill_star(), choice([BLACK, accent]))]


def render_emblem() -> np.ndarray:
    """Return an outlined, coloured suit on white."""
    image, thickness = fill_image(SIDE, SIDE, WHITE), randint(2, 5)
    for mask, colour in _sample_layers():
        blend_mask(image, mask, SIDE / 2, SIDE / 2, tuple(np.add(colour, sample_colour(-25, 25)).tolist()))
        contours, _ = cv2.findContours(mask // 128, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(image, contours, -1, BLACK, thickness if len(contours) == 1 else 1)
    return image[:, ::-1] if bernoulli(0.5) else image


def render_sign() -> np.ndarray:
    """Return the coverage mask of a star, a character or a pictogram, as under the J of a Joker."""
    if bernoulli(0.3):
        return crop_to_content(_fill_star())
    return render_text(1, SIGN_CHARACTERS) if bernoulli(0.5) else render_pictogram(choice(PICTOGRAMS))
