"""The back of a deck: the chosen design or picture, framed in the deck's colour and named."""

from html import escape

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import INK, WHITE
from print.backs import back_face
from print.fonts import DISPLAY, select_font, validate_text
from print.lettering import draw_paragraph
from print.options import CardOptions
from print.pdf.document import apply_transform, draw_box
from print.piece import BLEED_PT, CARD_WIDTH, Face, get_card_box
from print.zones.colours import choose_text_colour

_FRAME_INSET_PT = 5.5 * mm  # from the trim to the inner edge of the frame
_LABEL_WIDTH_PT, _LABEL_HEIGHT_PT = 40 * mm, 8 * mm


def create_deck_back(deck_name: str, colour: str, options: CardOptions) -> Face:
    design, name = back_face(options), validate_text(deck_name, "a deck")
    fill, text_colour = (WHITE, INK) if options.low_ink else (colour, choose_text_colour(colour))

    def paint(canvas: Canvas) -> None:
        with apply_transform(canvas):
            design.paint(canvas)
        options.clip_to_border(canvas)
        if not options.low_ink:
            thickness = BLEED_PT + _FRAME_INSET_PT
            draw_box(canvas, *get_card_box(BLEED_PT - thickness / 2), stroke=colour, line_width=thickness)
        left, bottom = (CARD_WIDTH - _LABEL_WIDTH_PT) / 2, _FRAME_INSET_PT - 1.5 * mm
        outline = INK if options.low_ink else None
        draw_box(
            canvas, left, bottom, _LABEL_WIDTH_PT, _LABEL_HEIGHT_PT, fill=fill, stroke=outline, radius=2 * mm
        )
        box = left + mm, bottom + _LABEL_HEIGHT_PT, _LABEL_WIDTH_PT - 2 * mm, _LABEL_HEIGHT_PT
        font = select_font(name, DISPLAY)
        draw_paragraph(
            canvas,
            escape(name),
            *box,
            11,
            min_size=1,
            align="centre",
            valign="middle",
            colour=text_colour,
            font=font,
        )

    return Face(f"{design.name} {deck_name}", paint)
