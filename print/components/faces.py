"""The fronts of the 52 playing cards."""

from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop import palette
from attrition_tabletop.card_art import (
    FACE_WIDTH_UNITS,
    Caption,
    list_captions,
    list_jumbo_captions,
    render_card_svg,
    render_jumbo_card_svg,
)
from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.marks import get_card_mark
from print.choices import Style
from print.components.barcodes import draw_marks
from print.fonts import DISPLAY
from print.lettering import line
from print.pdf.document import apply_transform
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face
from print.vector import draw_svg, remove_outlines

_POINTS_PER_SVG_UNIT = CARD_WIDTH / FACE_WIDTH_UNITS
_MARK_LIGHT_COLOUR = "#fdefbe"


def create_card_face(
    card: Card, style: Style = "colour", *, is_thumbnail: bool = False, width_ratio: float = 1
) -> Face:
    """Return the front of `card`. A thumbnail, for diagrams, omits the captions and outlines."""
    low_ink = style == "low-ink"

    def paint(canvas: Canvas) -> None:
        if style == "jumbo":
            svg, captions = render_jumbo_card_svg(card), list_jumbo_captions(card)
        else:
            svg = render_card_svg(card, four_colour=style == "four-colour", for_print=True)
            captions = list_captions(card)
        if is_thumbnail and not low_ink:
            svg = remove_outlines(svg)
        draw_svg(canvas, svg, 0, 0, CARD_WIDTH, CARD_HEIGHT, low_ink)
        if not is_thumbnail:
            for caption in captions:
                _draw_caption(canvas, caption)
        colour = palette.OXBLOOD if card.side is Side.RED else palette.INK
        mark_colours = ("#000000", palette.WHITE) if low_ink else (colour, _MARK_LIGHT_COLOUR)
        draw_marks(canvas, get_card_mark(card), mark_colours, width_ratio=width_ratio)

    return Face(f"{card.code}-small" if is_thumbnail else card.code, paint)


def _draw_caption(canvas: Canvas, caption: Caption) -> None:
    x, y = caption.x * _POINTS_PER_SVG_UNIT, CARD_HEIGHT - caption.y * _POINTS_PER_SVG_UNIT
    size, width = caption.size * _POINTS_PER_SVG_UNIT, caption.width * _POINTS_PER_SVG_UNIT
    with (
        apply_transform(canvas, CARD_WIDTH, CARD_HEIGHT, 180)
        if caption.is_rotated
        else apply_transform(canvas)
    ):
        line(canvas, caption.text, x, y, DISPLAY, size, align="centre", width=width, tracking=0.4)
