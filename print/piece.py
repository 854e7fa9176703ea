"""A two-sided card of any game. It is painted at poker size, and condensed to a narrower size.

Lengths are in points.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.errors import InputError
from print.pdf.document import Painter, apply_transform

CARD_WIDTH, CARD_HEIGHT = 63.5 * mm, 88.9 * mm
WIDTH_RATIOS = {"poker": 1.0, "bridge": 0.9}
"""The printed width of each card size, as a fraction of `CARD_WIDTH`. All sizes have the same height."""
BLEED_PT = 3.6 * mm
"""How far a face may extend past its trim box. At every size, it exceeds what the print shops require."""
BORDER_PT = 3 * mm
"""The white border of a card printed without bleed. It hides small cutting and duplex errors."""


def get_card_box(outset: float = 0) -> tuple[float, float, float, float]:
    """Return the x, y, width and height of the trim box, enlarged by `outset` on each side."""
    return -outset, -outset, CARD_WIDTH + 2 * outset, CARD_HEIGHT + 2 * outset


@contextmanager
def keep_proportions(canvas: Canvas, width_ratio: float, y: float) -> Iterator[None]:
    """Within the block, scale heights about `y` by `width_ratio`, so that a condensed square stays square."""
    with apply_transform(canvas, 0, y * (1 - width_ratio)):
        canvas.scale(1, width_ratio)
        yield


@dataclass(frozen=True)
class Face:
    name: str
    """Unique within a document. It also names the face's PNG file."""
    paint: Painter
    """Draws with the origin at the lower left corner of the trim box."""

    def draw(self, canvas: Canvas, width_ratio: float = 1) -> None:
        """Draw the face, condensed to `width_ratio`, as a form XObject, so that the PDF stores it once."""
        # Hashed, because Acrobat rejects PDF names longer than 127 bytes.
        form_name = "face" + sha256(self.name.encode()).hexdigest()[:16]
        if not canvas.hasForm(form_name):
            margin = math.ceil(BLEED_PT)
            canvas.beginForm(form_name, -margin, -margin, CARD_WIDTH + margin, CARD_HEIGHT + margin)
            self.paint(canvas)
            canvas.endForm()
        with apply_transform(canvas):
            canvas.scale(width_ratio, 1)
            canvas.doForm(form_name)


@dataclass(frozen=True)
class Piece:
    front: Face
    back: Face


def require_pieces(pieces: Sequence[Piece]) -> None:
    if not pieces:
        raise InputError("there are no cards to print")
