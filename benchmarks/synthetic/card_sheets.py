"""Other makers' decks, from the SVG sheets of Debian's `gnome-cards-data`. The trainer does not use them."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from attrition_tabletop.core.cards import Card
from benchmarks.synthetic.decks import HEIGHT, WIDTH, Faces

DECKS_BY_KIND = {
    "English": "anglo anglo_modern anglo_poker atlasnye bellot dondorf orell paris plastic tigullio",
    "Four colours": "anglo_modern_4_color atlasnye_skat neoclassical_4_color",
    "German": "berlin lattmann rheinland",
    "French": "ancient_french",
    "Russian": "slavic_costumes Атласные",
    "Italian, with F for the Jack": "tarocco",
    "Swiss suits": "swiss-xvii",
}
NON_CARD_DECK = "swiss-xvii"
PLAYABLE_DECKS = [
    name
    for names in DECKS_BY_KIND.values()
    for name in names.split()
    if name not in (NON_CARD_DECK, "tarocco")
]
PAPER_LEVEL = 235
# A sheet has a row for each suit. Its last row starts with two Jokers and a back.
SHEET_RANKS, SHEET_SUITS, NON_CARD_COUNT = ("A", *map(str, range(2, 11)), "J", "Q", "K"), "CDHS", 3
CARD_WIDTH_PIXELS = 250

type DeckFace = tuple[Card | None, np.ndarray]
"""The card that a face shows, if any, and its BGRA pixels."""


def load_faces(path: Path) -> Iterator[DeckFace]:
    command = ["rsvg-convert", "--width", str(CARD_WIDTH_PIXELS * len(SHEET_RANKS)), str(path)]
    sheet = cv2.imdecode(np.frombuffer(subprocess.check_output(command), np.uint8), cv2.IMREAD_UNCHANGED)
    rows = [np.hsplit(row, len(SHEET_RANKS)) for row in np.array_split(np.asarray(sheet), 5)]
    for suit, row in zip(SHEET_SUITS, rows, strict=False):
        for rank, face in zip(SHEET_RANKS, row, strict=True):
            yield None if path.stem == NON_CARD_DECK else Card(rank + suit), face
    yield from ((None, face) for face in rows[-1][:NON_CARD_COUNT])


def load_sheet_deck(path: Path) -> Faces:
    """Return opaque faces, for `VideoRenderer`."""
    faces = {}
    for card, face in load_faces(path):
        if card:
            opacity = face[..., 3:] / 255
            image = (face[..., :3] / 255 * opacity + 1 - opacity) * PAPER_LEVEL
            faces[card] = cv2.resize(image.astype(np.uint8), (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return faces
