"""Card faces for synthetic videos."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from attrition_tabletop.core.cards import DECK, Card
from attrition_tabletop.core.indices import IndexConvention
from print.deck import create_deck_pieces
from print.options import CardOptions
from print.output.shops import render_shop_pdf
from print.piece import CARD_HEIGHT, CARD_WIDTH
from training.photo_labels import load_labels

WIDTH, HEIGHT = 254, 356
Faces = dict[Card, np.ndarray]


def _extract_card(photo: Path) -> np.ndarray:
    """Return the only card in a photo of a dark table, rectified and with normalized brightness."""
    image = np.asarray(cv2.imread(str(photo), cv2.IMREAD_REDUCED_COLOR_4))
    _, bright = cv2.threshold(image.max(2), 0, 255, cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline = max(contours, key=cv2.contourArea)
    # The cards are bent, so their bounding box includes some table. Fill that with the card's white.
    outside = cv2.fillPoly(np.full_like(bright, 255), [cv2.convexHull(outline)], 0)
    image[cv2.dilate(outside, np.ones((7, 7), np.uint8)) > 0] = np.median(image[bright > 0], axis=0)
    box = cv2.boxPoints(cv2.minAreaRect(outline))
    box = box[np.arctan2(*(box - box.mean(0)).T[::-1]).argsort()]
    target = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32)
    face = cv2.warpPerspective(image, cv2.getPerspectiveTransform(box, target), (WIDTH, HEIGHT))
    return cv2.convertScaleAbs(face, alpha=235 / np.percentile(face, 90))


@cache
def load_photographed_deck(data_directory: Path) -> Faces:
    """Return a real deck with an index in all four corners."""
    return {
        Card(codes[0]): _extract_card(path)
        for path, codes in load_labels(data_directory / "photos" / "table")
        if path.name.startswith("poker") and len(codes) == 1
    }


def remove_extra_indices(faces: Faces) -> Faces:
    """Paint over the top right and bottom left indices, which most decks do not have."""
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    mask[4 : HEIGHT // 4 + 8, -WIDTH // 6 - 2 : -2] = 255
    mask |= mask[::-1, ::-1]
    painted = {card: face.copy() for card, face in faces.items()}
    for face in painted.values():
        for half in np.s_[: HEIGHT // 2], np.s_[HEIGHT // 2 :]:
            face[half][mask[half] > 0] = np.percentile(face[half][mask[half] > 0], 65, axis=0)
    return painted


def render_back() -> np.ndarray:
    image = np.full((HEIGHT, WIDTH, 3), 232, np.uint8)
    rows, columns = np.mgrid[16 : HEIGHT - 16, 16 : WIDTH - 16]
    lattice = ((rows + columns) % 22 < 4) | ((rows - columns) % 22 < 4)
    image[16:-16, 16:-16] = np.where(lattice[..., None], (225, 220, 220), (130, 60, 30))
    return image


@cache
def render_printed_deck() -> Faces:
    """Return the deck of `attrition print deck`, with its marks."""
    fronts = [piece.front for piece in create_deck_pieces(CardOptions(), DECK)]
    faces = {}
    with pypdfium2.PdfDocument(render_shop_pdf(fronts, "Faces", (CARD_WIDTH, CARD_HEIGHT))) as pdf:
        for card, page in zip(DECK, pdf, strict=True):
            image = page.render(scale=2 * WIDTH / CARD_WIDTH).to_numpy()[..., :3]
            image = cv2.resize(image, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
            faces[card] = cv2.convertScaleAbs(image, alpha=0.92)
    return faces


def draw_foreign_deck(seed: int, convention: IndexConvention) -> Faces:
    """Return a deck of the training generator, with the letters of `convention`. Its design is random."""
    from training import sampling
    from training.playing_cards import draw_playing_card

    faces = {}
    courts = [render_printed_deck()[Card(code)][60:-60, 50:-50] for code in ("JH", "QS", "KD")]
    for card in DECK:
        # The same seed gives every card nearly the same design.
        sampling.set_seed(f"film {seed}")
        symbol = convention.get_symbols(card.rank)[0]
        image = draw_playing_card(symbol, card.code[-1], courts).image
        faces[card] = cv2.resize(image, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return faces
