"""The scanner on other makers' decks, which the trainer does not use, in generated pictures.

python -m benchmarks.scan_decks [--failures] [DIRECTORY]

DIRECTORY holds the card sheets of Debian's `gnome-cards-data`. They are rendered with `rsvg-convert`.
"""

import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import click
import cv2
import numpy as np

from attrition_tabletop.core.cards import Card
from benchmarks.synthetic.card_sheets import DECKS_BY_KIND, load_faces
from scanner import scan
from training.backgrounds import generate_background
from training.painting import blend_mask
from training.sampling import sample, set_seed, uniform

PICTURE_PIXELS, CARDS_PER_PICTURE = 900, 4


def render_picture(faces: list[np.ndarray]) -> bytes:
    """Return a JPEG of `faces` lying apart at any angle, tilted by up to 45 degrees, with blur and noise."""
    side, scale, cosine = PICTURE_PIXELS, uniform(0.55, 0.95), uniform(0.7, 1)
    image = generate_background(side)
    for face, (x, y) in zip(faces, np.ndindex(2, 2), strict=False):
        centre = np.array(face.shape[1::-1]) / 2
        transform = cv2.getRotationMatrix2D(centre.tolist(), uniform(0, 360), 1)
        transform[:, 2] += side / 4 - centre
        rotated = cv2.warpAffine(face, transform, (side // 2, side // 2))
        card = cv2.resize(rotated, None, None, scale, scale * cosine, cv2.INTER_AREA)
        colours = cv2.cvtColor(card, cv2.COLOR_BGRA2BGR)
        blend_mask(image, card[..., 3].copy(), (x + 0.5) * side / 2, (y + 0.5) * side / 2, colours)
    warmth, exposure = uniform(0, 0.25), uniform(0.55, 1)
    gains = exposure * np.array([1 - warmth, 1 - warmth / 3, 1], np.float32)
    noise = cv2.randn(np.empty(image.shape, np.float32), np.zeros(3), np.full(3, 3.0))
    image = cv2.convertScaleAbs(cv2.GaussianBlur(image, (0, 0), uniform(0.5, 1.1)) * gains + noise)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def generate_pictures(path: Path) -> Iterator[tuple[bytes, set[Card]]]:
    """Yield pictures that show each face of a deck once, and the cards in them."""
    set_seed(path.stem)
    faces = list(load_faces(path))
    for batch in batched(sample(faces, len(faces)), CARDS_PER_PICTURE, strict=False):
        yield render_picture([face for _, face in batch]), {card for card, _ in batch if card}


@click.command()
@click.argument("directory", type=click.Path(path_type=Path), default="/usr/share/aisleriot/cards")
@click.option("--failures", is_flag=True, help="List each missed and wrong card.")
def main(directory: Path, failures: bool) -> None:
    if not directory.is_dir() or not shutil.which("rsvg-convert"):
        print("Skipped: needs Debian's gnome-cards-data and librsvg2-bin.")
        return
    for kind, names in DECKS_BY_KIND.items():
        counts: Counter[str] = Counter()
        for name in names.split():
            for picture, expected in generate_pictures(directory / f"{name}.svgz"):
                named = {sighting.card for sighting in scan(picture).cards}
                counts.update(cards=len(expected), right=len(expected & named), wrong=len(named - expected))
                if failures and named != expected:
                    print(f"  {name}: missed", *expected - named, "| wrong", *named - expected)
        print(f"{kind}: {counts['right']} of {counts['cards']} cards, {counts['wrong']} wrong")


if __name__ == "__main__":
    main()
