"""Coverage masks of rank symbols and lettering."""

import os
import re
import string
from functools import cache
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from PIL import ImageFont

from training.noise import sample_smooth_noise
from training.sampling import bernoulli, choice, randint, sample, uniform
from training.strokes import SCRIBBLE, SKELETONS, render_stroked_symbol

FontStyle = Literal["upright", "slanted", "handwritten"]

FONT_DIRECTORY = Path(os.environ.get("ATTRITION_FONTS", "/usr/share/fonts"))
# Symbol fonts, and weights that are not used on cards.
EXCLUDED_FONTS = re.compile("D050|Symbol|Math|Droid|_K|_I|Initial|Thin|Hairline|ExtraLight|12-All")
HANDWRITTEN_FONTS = re.compile("Z003|chorus|dkg|reip|Rufscript|Humor|Kristi|Dancing|Ecolier|BecauseWe")
SLANTED_FONTS = re.compile(r"ital|obli|[RBZ]I\.|RBO|[57]6F|cmun\w+[io]\.", re.IGNORECASE)
SUIT_FONTS = ("DejaVuSans", "DejaVuSerif", "FreeSerif", "FreeSans", "FreeMono", "LiberationSerif-Regular")
UNASSIGNED_CHARACTER = "\u0378"


def _get_font_style(name: str) -> FontStyle:
    if HANDWRITTEN_FONTS.search(name):
        return "handwritten"
    return "slanted" if SLANTED_FONTS.search(name) else "upright"


@cache
def _list_fonts(*styles: FontStyle) -> list[Path]:
    paths = sorted(FONT_DIRECTORY.rglob("*.[ot]tf"), key=lambda path: path.name)
    return [
        path
        for path in paths
        if not EXCLUDED_FONTS.search(path.name) and _get_font_style(path.name) in styles
    ]


@cache
def _list_suit_fonts() -> list[Path]:
    return [path for path in _list_fonts("upright") if path.stem in SUIT_FONTS]


def has_fonts() -> bool:
    return bool(_list_suit_fonts() and _list_fonts("slanted"))


def crop_to_content(mask: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width] if width else np.full((4, 4), 255, np.uint8)


@cache
def _load_font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 96, layout_engine=ImageFont.Layout.BASIC)


@cache
def _render_letter(font: Path, letter: str) -> np.ndarray:
    mask = _load_font(font).getmask(letter)
    return crop_to_content(np.array(mask, np.uint8).reshape(mask.size[::-1]))


def _sample_font(text: str, *styles: FontStyle) -> Path:
    """Return a font that has every character of `text`."""
    fonts = _list_fonts(*styles)
    for font in sample(fonts, len(fonts)):
        placeholder = _render_letter(font, UNASSIGNED_CHARACTER)
        if not any(np.array_equal(_render_letter(font, letter), placeholder) for letter in text):
            return font
    raise ValueError(f"no {' or '.join(styles)} font in {FONT_DIRECTORY} has the characters {text!r}")


def _render_line(text: str, *styles: FontStyle) -> np.ndarray:
    font, gap = _sample_font(text, *styles), randint(2, 12)
    letters = [_render_letter(font, letter) for letter in text]
    height, width = max(map(len, letters)), sum(letter.shape[1] + gap for letter in letters) - gap
    line, left = np.zeros((height, width), np.uint8), 0
    for letter in letters:
        line[-len(letter) :, left : left + letter.shape[1]] = letter
        left += letter.shape[1] + gap
    return line


def distort_image(image: np.ndarray, amplitude: float, cell_count: int = 3) -> np.ndarray:
    """Apply a smooth random displacement of about `amplitude` pixels."""
    height, width = image.shape[:2]
    ys, xs = np.indices((height, width), np.float32)
    xs += sample_smooth_noise(height, width, cell_count, cell_count) * amplitude
    ys += sample_smooth_noise(height, width, cell_count, cell_count) * amplitude
    return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _distort_mask(mask: np.ndarray, amplitude: float) -> np.ndarray:
    return crop_to_content(distort_image(np.pad(mask, 8), amplitude))


def render_symbol(symbol: str) -> np.ndarray:
    if symbol == SCRIBBLE or (symbol in SKELETONS and bernoulli(0.42)):
        return _distort_mask(crop_to_content(render_stroked_symbol(symbol)), uniform(0, 1.6))
    mask = np.pad(_render_line(symbol, "slanted" if bernoulli(0.04) else "upright"), 4)
    if bernoulli(0.3):
        mask = cv2.dilate(mask, np.ones((randint(1, 5), randint(1, 8)), np.uint8))
    return _distort_mask(mask, uniform(0, 1.8))


def render_suit_character(character: str) -> np.ndarray:
    return _distort_mask(_render_letter(choice(_list_suit_fonts()), character), uniform(0, 1.2))


def render_pictogram(character: str) -> np.ndarray:
    return _render_line(character, "upright")


def render_text(length: int, letters: str = string.ascii_letters + string.digits * 2 + "AKQJ") -> np.ndarray:
    text = "".join(choice(letters) for _ in range(length))
    return _render_line(text, "slanted" if bernoulli(0.15) else "upright")


def render_handwriting(text: str) -> np.ndarray:
    styles: tuple[FontStyle, ...] = ("handwritten",) if _list_fonts("handwritten") else ("slanted",)
    return _distort_mask(_render_line(text, *styles), uniform(1, 4))
