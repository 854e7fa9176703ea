"""Generates objects that have no index: backs, Jokers, cards of other games, and score pads."""

import cv2
import numpy as np

from training.artwork import multiply_centred, sample_artwork
from training.faces import HEIGHT, MM, Face, Stamp, add_marks, create_blank, sample_paper
from training.glyphs import render_handwriting, render_symbol, render_text
from training.painting import (
    Colour,
    blend_mask,
    draw_shapes,
    draw_text,
    fill_image,
    resize_image,
    scale_to_height,
)
from training.sampling import bernoulli, choice, randint, sample_colour, uniform
from training.suits import render_suit

WHITE = (245, 245, 245)


def _draw_back(face: Face, ink: Colour, courts: list[np.ndarray]) -> None:
    image, width = face.image, face.image.shape[1]
    border = choice([0, randint(10, 22), randint(10, 22)])
    tile = fill_image(side := randint(12, 100), side, ink)
    draw_shapes(tile, [WHITE, ink, choice([ink, sample_colour()])], randint(4, 40), side / 2)
    tile = np.vstack([row := np.hstack([tile, tile[:, ::-1]]), row[::-1]])
    inner = image[border : HEIGHT - border, border : width - border]
    inner[:] = np.tile(tile, (HEIGHT // side, width // side, 1))[: inner.shape[0], : inner.shape[1]]
    if bernoulli(0.3):
        draw_text(image, width / 2, HEIGHT / 2, uniform(15, 40), sample_colour(), randint(2, 7))


def _draw_joker(face: Face, ink: Colour, courts: list[np.ndarray]) -> None:
    multiply_centred(face.image, sample_artwork(face.image.shape[1] * 0.6, HEIGHT * 0.7, courts))
    size = uniform(3.5, 7) * MM
    for letter_index, letter in enumerate(choice(["JOKER", "JOKER", "Joker", "JOLLY", "J*", "*", "$"])):
        mask = resize_image(render_text(1, letter), size * 0.75, size)
        Stamp(mask, ink).draw_at_both_ends(face.image, 6 * MM, 4 * MM + size * (0.5 + 1.15 * letter_index))


def _draw_text_card(face: Face, ink: Colour, courts: list[np.ndarray]) -> None:
    image, width = face.image, face.image.shape[1]
    if bernoulli(0.6):
        border = choice([0, 12])
        cv2.rectangle(image, (border,) * 2, (width - border, HEIGHT - border), sample_colour(15, 130), -1)
        cv2.rectangle(image, (24, randint(70, 200)), (width - 24, randint(220, 290)), sample_paper(), -1)
        cv2.circle(image, (width - 40, 40), randint(16, 26), sample_colour(120, 255), -1)
        draw_text(image, width - 40, 40, uniform(18, 30), sample_colour(0, 60), 1)
    multiply_centred(image, sample_artwork(width * 0.8, HEIGHT * uniform(0.1, 0.5), courts))
    for _ in range(randint(3, 10)):
        x, y = randint(10, width - 10), randint(15, HEIGHT - 15)
        draw_text(image, x, y, uniform(8, 36), ink, randint(1, 8))
    if bernoulli(0.75):
        add_marks(face)


def _draw_numbered_picture(face: Face, ink: Colour, courts: list[np.ndarray]) -> None:
    """A tarot trump or a Spanish card: a number in the corner, with artwork where a suit would be."""
    width, size = face.image.shape[1], uniform(5, 12) * MM
    left, top = multiply_centred(face.image, sample_artwork(width * 0.88, HEIGHT * uniform(0.6, 0.9), courts))
    cv2.rectangle(face.image, (left, min(top, 14)), (width - left, HEIGHT - min(top, 14)), ink, 1)
    number = scale_to_height(render_symbol(str(choice([randint(1, 10), randint(1, 21)]))), size)
    for x in (left + size * 0.7, width - left - size * 0.7)[: randint(1, 2)]:
        Stamp(np.full_like(number, 255), WHITE).draw_at_both_ends(face.image, x, 16 + size * 0.6)
        Stamp(number, ink).draw_at_both_ends(face.image, x, 16 + size * 0.6)


def _draw_colour_card(face: Face, ink: Colour, courts: list[np.ndarray]) -> None:
    """A card of a game such as Uno: outlined numbers on a coloured ground, around an oval."""
    image, width = face.image, face.image.shape[1]
    colour = choice([(40, 35, 215), (30, 205, 245), (60, 160, 50), (190, 110, 20), (25, 25, 25)])
    cv2.rectangle(image, (14, 14), (width - 14, HEIGHT - 14), colour, -1)
    oval = (width // 2, HEIGHT // 2), (int(width * 0.33), int(HEIGHT * 0.38))
    cv2.ellipse(image, *oval, 28, 0, 360, WHITE, choice([-1, 8]))
    number = np.pad(render_symbol(choice([*"0123456789669", "+2", "+4"])), ((6, 22), (6, 6)))
    number[-14:-5, 6:-6] = choice([0, 255])
    blend_mask(image, scale_to_height(number, 150), width / 2, HEIGHT / 2, choice([colour, WHITE]))
    number = scale_to_height(number, uniform(35, 60))
    Stamp(cv2.dilate(number, np.ones((randint(1, 4),) * 2, np.uint8)), (20, 20, 20)).draw_at_both_ends(
        face.image, 40, 48
    )
    Stamp(number, WHITE).draw_at_both_ends(face.image, 40, 48)


def _draw_score_pad(face: Face, ink: Colour, courts: list[np.ndarray]) -> None:
    """Columns of handwritten numbers and letters, with a few suits drawn in outline."""
    image, width, step = face.image, face.image.shape[1], randint(26, 48)
    if bernoulli(0.6):
        image[step::step] = sample_colour(150, 220)
    for x in range(randint(25, 50), width - 15, randint(60, 130)):
        for y in range(step // 2, randint(HEIGHT // 3, HEIGHT), step):
            mask = render_handwriting(
                choice([str(randint(0, 10)), str(randint(0, 30)), choice("AKQJBDRVWH+x")])
            )
            if bernoulli(0.1):
                suit = np.pad(render_suit(choice("CDHS")), 8)
                mask = cv2.morphologyEx(suit, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8))
            blend_mask(image, scale_to_height(mask, step * uniform(0.55, 0.9)), x + uniform(-4, 4), y, ink)


DISTRACTOR_KINDS = (
    _draw_back,
    _draw_joker,
    _draw_text_card,
    _draw_numbered_picture,
    _draw_colour_card,
    _draw_score_pad,
)


def generate_distractor(courts: list[np.ndarray]) -> Face:
    face = create_blank(sample_paper())
    ink = choice([(40, 30, 190), (140, 60, 20), (25, 25, 25), sample_colour(0, 200)])
    choice([*DISTRACTOR_KINDS, _draw_back, _draw_text_card, _draw_text_card])(face, ink, courts)
    return face
