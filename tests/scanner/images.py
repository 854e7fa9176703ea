"""Images of a plain deck, in a font and with pips that the networks were not trained on."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 400, 560
INKS = {"H": "#c01820", "D": "#c01820", "C": "#151515", "S": "#151515"}
FOUR_COLOURS = INKS | {"D": "#1545c0", "C": "#0b7a2b"}
DISCS = {
    "H": [(-0.24, -0.24, 0.26), (0.24, -0.24, 0.26)],
    "S": [(-0.23, 0.13, 0.23), (0.23, 0.13, 0.23)],
    "C": [(0, -0.27, 0.23), (-0.27, 0.1, 0.23), (0.27, 0.1, 0.23), (0, 0, 0.12)],
    "D": [],
}
STEM = [(0, 0), (0.15, 0.5), (-0.15, 0.5)]
POLYGONS = {
    "H": [[(-0.45, -0.09), (0, -0.2), (0.45, -0.09), (0, 0.5)]],
    "S": [[(-0.41, 0), (0, -0.5), (0.41, 0), (0, 0.15)], STEM],
    "C": [STEM],
    "D": [[(0, -0.5), (0.38, 0), (0, 0.5), (-0.38, 0)]],
}


def _draw_pip(draw, suit, x, y, size, ink):
    for offset_x, offset_y, radius in DISCS[suit]:
        draw.circle((x + offset_x * size, y + offset_y * size), radius * size, ink)
    for outline in POLYGONS[suit]:
        draw.polygon([(x + offset_x * size, y + offset_y * size) for offset_x, offset_y in outline], ink)


def draw_card(code, inks=INKS, corners=2):
    """Return one card, in BGR."""
    rank, suit = code[:-1], code[-1]
    image = Image.new("RGB", (WIDTH, HEIGHT), "#f6f4ee")
    for _ in range(2):
        draw = ImageDraw.Draw(image)
        for x in (46, WIDTH - 46)[: corners // 2]:
            font = ImageFont.load_default(58 if rank == "10" else 72)
            draw.text((x, 78), rank, inks[suit], font, "ms", stroke_width=1)
            _draw_pip(draw, suit, x, 114, 46, inks[suit])
        _draw_pip(draw, suit, WIDTH / 2, 150, 84, inks[suit])
        draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline="#b0b0b0", width=2)
        image = image.rotate(180)
    return np.array(image)[..., ::-1].copy()


def draw_table(width=1280, height=720, colour=(60, 95, 50)):
    grain = np.random.default_rng(0).normal(0, 5, (height // 4, width // 4, 1))
    return cv2.resize((grain + colour).clip(0, 255).astype(np.uint8), (width, height))


def paste_card(image, card, x, y, height=260, angle=0):
    """Draw `card` centred on `x`, `y` and rotated anticlockwise by `angle`."""
    card = cv2.resize(card, None, fx=height / len(card), fy=height / len(card), interpolation=cv2.INTER_AREA)
    centre = card.shape[1] / 2, card.shape[0] / 2
    transform = cv2.getRotationMatrix2D(centre, angle, 1)
    transform[:, 2] += x - centre[0], y - centre[1]
    return cv2.warpAffine(card, transform, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)


def draw_row(codes, **style):
    image = draw_table()
    for index, code in enumerate(codes):
        paste_card(
            image, draw_card(code, **style), 1280 * (index + 0.5) / len(codes), 360, angle=index * 97 + 10
        )
    return image


def get_codes(result):
    return [sighting.card.code for sighting in result.cards]
