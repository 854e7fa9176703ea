"""Generates playing cards of random designs, in the English and the continental layouts."""

import string
from typing import NamedTuple

import cv2
import numpy as np

from scanner.detection.labels import OTHER_SUIT, OTHER_SYMBOL, SUITS, SYMBOLS, TRAINING_FREQUENCIES
from training.artwork import multiply_centred, sample_artwork
from training.emblems import render_emblem, render_sign
from training.faces import (
    HEIGHT,
    MM,
    PROBE_GRID,
    Face,
    Feature,
    Stamp,
    add_marks,
    compute_half_turn,
    create_blank,
    sample_paper,
)
from training.glyphs import render_symbol, render_text
from training.noise import sample_smooth_noise
from training.painting import Colour, blend_mask, draw_shapes, draw_text, resize_image, to_int32
from training.sampling import bernoulli, choice, choices, randint, sample_colour, uniform
from training.suits import render_suit
from training.unknown_symbols import render_unknown_symbol

UNKNOWN_SYMBOL_FRACTION, UNKNOWN_SUIT_FRACTION = 0.15, 0.08
ACE_SYMBOLS, CONTINENTAL_SYMBOLS = ("A", "1", "E", "T"), ("1", *SYMBOLS[SYMBOLS.index("B") :])
PIP_ROWS = {2: (0, 1), 3: (0, 0.5, 1), 4: (0, 1 / 3, 2 / 3, 1)}
# For each rank: the pip count of a side column, and the relative y of each pip of the centre column.
PIPS = {"2": (0, (0, 1)), "3": (0, (0, 0.5, 1)), "4": (2, ()), "5": (2, (0.5,)), "6": (3, ())}
PIPS |= {"7": (3, (0.25,)), "8": (3, (0.25, 0.75)), "9": (4, (0.5,)), "10": (4, (1 / 6, 5 / 6))}


class IndexLayout(NamedTuple):
    """The top left index, in pixels of the face."""

    glyph: Stamp
    pip: Stamp
    x: float
    top: float
    length: float

    @property
    def right(self) -> float:
        return float(self.x + max(self.glyph.mask.shape[1], self.pip.mask.shape[1]) / 2)


def _sample_ink(suit: str, is_dark: bool) -> Colour:
    blue, green = (uniform(130, 230), uniform(40, 130), uniform(0, 50)), (50, uniform(100, 170), 20)
    # Four-colour decks: those for poker recolour clubs and diamonds, those for Skat spades and diamonds.
    if suit in "CD" and bernoulli(0.1):
        return choice([blue, (20, uniform(110, 190), 235)] if suit == "D" else [green, green, blue])
    if suit == "S" and bernoulli(0.04):
        return choice([green, green, blue])
    # A red suit is sometimes black, as from a monochrome printer.
    if suit in "DH" and bernoulli(0.985):
        level = uniform(5, 75)
        return level + uniform(-5, 25), level + uniform(-5, 10), uniform(level + 90, 245)
    level = uniform(190, 250) if is_dark else uniform(5, 60)
    return level + uniform(0, 14), level, level + uniform(0, 6)


def _sample_unknown_pip(ink: Colour) -> Stamp:
    if bernoulli(0.35):
        return Stamp(render_sign(), ink)
    emblem = render_emblem()
    return Stamp((emblem.min(2) < 250).astype(np.uint8) * 255, emblem)


def _sample_index(symbol: str, suit: str, glyph: Stamp, pip: Stamp, is_continental: bool) -> IndexLayout:
    is_jumbo = bernoulli(0.06 if is_continental else 0.22)
    height = (uniform(11, 18) if is_jumbo else uniform(6, 11)) * MM
    aspect = glyph.mask.shape[1] / glyph.mask.shape[0] * uniform(0.6, 1.15)
    if len(symbol) > 1 or aspect > 1.3:
        aspect = np.clip(aspect, 0.6, uniform(0.7, 1.3))
    pip_height = height * choice([uniform(0.55, 0.85), uniform(0.42, 1.15)])
    pip_width = pip_height * (uniform(0.62, 0.95) if suit == "D" else uniform(0.72, 1.1))
    glyph, pip = glyph.resize(height * aspect, height), pip.resize(pip_width, pip_height)
    x = max(glyph.mask.shape[1], pip_width) / 2 + uniform(1.3, 5.5 if is_continental else 4.5) * MM
    gap = height * uniform(0.03, choice([0.25, 0.25, 0.55]))
    return IndexLayout(glyph, pip, x, uniform(2.2, 6) * MM, height + gap + pip_height)


def _get_paper(image: np.ndarray) -> Colour:
    return tuple(image[2, image.shape[1] // 2].tolist())


def _draw_continental_court(face: Face, index: IndexLayout, pip: Stamp, courts: list[np.ndarray]) -> None:
    """The figure fills the card. The indices are inside its frame, beside a large pip and a name."""
    image, paper, width = face.image, _get_paper(face.image), face.image.shape[1]
    left = max(3, index.x - (index.right - index.x) - uniform(0.2, 2) * MM)
    top = max(4, index.top - uniform(0.3, 2) * MM)
    multiply_centred(image, sample_artwork((width - 2 * left) * uniform(0.8, 1), HEIGHT - 2 * top, courts))
    pip_height, pip_width = pip.mask.shape
    pip_x = index.right + pip_width / 2 + uniform(-1.2, 1.5) * MM
    pip_y = index.top + pip_height / 2 + uniform(0, 5) * MM
    clear_size = 2 * (index.right - index.x) + uniform(0.5, 5) * MM, index.length + uniform(1, 8) * MM
    clearing = Stamp(np.full((1, 1), 255, np.uint8), paper)
    for x in (index.x, width - index.x):
        clearing.resize(*clear_size).draw_at_both_ends(image, x, index.top + index.length / 2)
    for x in choice([[pip_x], [pip_x], [width - pip_x], [pip_x, width - pip_x], []]):
        clearing.resize(pip_width, pip_height).draw_at_both_ends(image, x, pip_y)
        pip.draw_at_both_ends(image, x, pip_y)
    if bernoulli(0.75):
        frame_ink = choice([sample_colour(0, 60), sample_colour(0, 150)])
        corner = to_int32([left, top])
        cv2.rectangle(image, corner.tolist(), ((width, HEIGHT) - corner).tolist(), frame_ink, randint(1, 2))
    if bernoulli(0.4):
        letter_count, letter_height = randint(4, 9), uniform(2, 3.5) * MM
        name = render_text(letter_count, string.ascii_uppercase)
        name = np.rot90(
            resize_image(name, letter_count * letter_height * 0.85, letter_height), choice([1, 3])
        )
        y = index.top + len(name) / 2 + index.length * choice([uniform(1, 1.3), uniform(0, 1)])
        x = width - index.x + uniform(-1, 1) * MM
        Stamp(name, sample_colour(20, 110)).draw_at_both_ends(image, x, y)


def _draw_centre(
    face: Face, symbol: str, index: IndexLayout, pip: Stamp, is_continental: bool, courts: list[np.ndarray]
) -> None:
    image, paper, width = face.image, _get_paper(face.image), face.image.shape[1]
    inset = min(index.right + uniform(0, 2.5) * MM, width / 2 - 10 * MM)
    inner_width = width - 2 * inset
    size = min(uniform(11, 18) * MM, inner_width * uniform(0.33, 0.42))
    pip = pip.resize(size * uniform(0.8, 1), size)
    top = uniform(13, 20) * MM if inner_width > 30 * MM else uniform(19, 28) * MM
    side = inset + pip.mask.shape[1] / 2 + uniform(-0.5, 2.5) * MM
    if symbol in PIPS:
        if bernoulli(0.15):
            corner = to_int32([inset, top - size * 0.7])
            tint = choice([(170, 235, 245), (240, 220, 200), paper])
            for paint, thickness in ((tint, -1), (sample_colour(0, 120), 1)):
                cv2.rectangle(image, corner.tolist(), ((width, HEIGHT) - corner).tolist(), paint, thickness)
        column, centre_rows = PIPS[symbol]
        positions = [(x, y) for x in (side, width - side) for y in PIP_ROWS.get(column, ())]
        for x, y in positions + [(width / 2, y) for y in centre_rows]:
            pip.draw(image, x, top + y * (HEIGHT - 2 * top), is_inverted=y > 0.5)
    elif symbol in ACE_SYMBOLS and bernoulli(0.9):
        pip_scale = choice([1, 1.3, uniform(1, 2.6)])
        pip.resize(pip.mask.shape[1] * pip_scale, size * pip_scale).draw(image, width / 2, HEIGHT / 2)
        if bernoulli(0.4):
            draw_shapes(image[120:230, 85:-85], [sample_colour(0, 90), (240, 240, 240)], 25, 25)
            for y in (255, 275)[: randint(0, 2)]:
                draw_text(image, width / 2, y, uniform(7, 15), sample_colour(0, 90), randint(4, 10))
    elif is_continental:
        _draw_continental_court(face, index, pip, courts)
    else:
        left, top = multiply_centred(image, sample_artwork(inner_width, HEIGHT - 2 * top + size, courts))
        if bernoulli(0.75):
            cv2.rectangle(image, (left, top), (width - left, HEIGHT - top), sample_colour(0, 120), 1)
        if bernoulli(0.85):
            x, y = choice([side, side, width - side]), top + size * uniform(0.55, 0.8)
            for centre in ((x, y), (width - x, HEIGHT - y)):
                cv2.circle(image, to_int32(centre).tolist(), int(size * 0.6), paper, -1)
            pip.draw_at_both_ends(image, x, y)


def _draw_indices(face: Face, index: IndexLayout, label: tuple[int, int], has_four_indices: bool) -> None:
    width, glyph_size, pip_size = face.image.shape[1], index.glyph.mask.shape, index.pip.mask.shape
    glyph_y, pip_y = index.top + glyph_size[0] / 2, index.top + index.length - pip_size[0] / 2
    pip_shift = uniform(-0.06, 0.06) * glyph_size[0]
    for x in (index.x, width - index.x)[: 1 + has_four_indices]:
        index.glyph.draw_at_both_ends(face.image, x, glyph_y)
        index.pip.draw_at_both_ends(face.image, x + pip_shift, pip_y)
        probes = [PROBE_GRID * glyph_size[::-1] + (x, glyph_y), PROBE_GRID * pip_size[::-1] + (x, pip_y)]
        pose = np.array([[index.length, 0, x - 0.5], [0, index.length, index.top + index.length / 2 - 0.5]])
        feature = Feature(label, pose, np.vstack(probes))
        face.features += [feature, feature.transform(compute_half_turn(face))]


def draw_playing_card(symbol: str, suit: str, courts: list[np.ndarray]) -> Face:
    """Return a card of a random design. An empty `symbol` or `suit` stands for a random unknown one."""
    is_dark = bool(suit) and bernoulli(0.015)
    is_continental = bernoulli(0.7 if symbol in CONTINENTAL_SYMBOLS else 0.22)
    face = create_blank(sample_colour(15, 40) if is_dark else sample_paper())
    ink = _sample_ink(suit or choice(SUITS), is_dark)
    pip = Stamp(render_suit(suit), ink) if suit else _sample_unknown_pip(ink)
    mask = render_symbol(symbol) if symbol else render_unknown_symbol()
    glyph = Stamp(mask, sample_colour(5, 50) if not is_dark and bernoulli(0.02) else ink)
    index = _sample_index(symbol, suit, glyph, pip, is_continental)
    _draw_centre(face, symbol, index, pip, is_continental, courts)
    symbol_class = SYMBOLS.index(symbol) if symbol in SYMBOLS else OTHER_SYMBOL
    has_four_indices = bernoulli(0.8 if is_continental else 0.2)
    _draw_indices(face, index, (symbol_class, SUITS.index(suit) if suit else OTHER_SUIT), has_four_indices)
    if not has_four_indices and suit and symbol_class != OTHER_SYMBOL and bernoulli(0.2):
        add_marks(face)
    if bernoulli(0.12):
        width = face.image.shape[1]
        wear = np.maximum(sample_smooth_noise(HEIGHT, width, 110, 80) - 0.6, 0)
        wear = cv2.convertScaleAbs(wear, alpha=uniform(60, 200))
        blend_mask(face.image, wear, width / 2, HEIGHT / 2, _get_paper(face.image))
    return face


def generate_playing_card(courts: list[np.ndarray]) -> Face:
    symbol = choices(SYMBOLS, TRAINING_FREQUENCIES)[0]
    symbol = "" if bernoulli(UNKNOWN_SYMBOL_FRACTION) else symbol
    # The black suits are the most confused, so they are oversampled.
    suit = "" if bernoulli(UNKNOWN_SUIT_FRACTION) else choice("CCCSSSDDHH")
    return draw_playing_card(symbol, suit, courts)
