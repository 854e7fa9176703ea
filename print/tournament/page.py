"""The frame that the pages of a tournament's documents share."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.glyphs import normalize_text
from print.components.covers import draw_letterhead
from print.fonts import ITALIC
from print.lettering import line
from print.pdf.document import apply_transform

MARGIN_PT = 14 * mm
HEADER_HEIGHT_PT = 29 * mm


def draw_frame(
    canvas: Canvas, page_size: tuple[float, float], label: str, title: str, subtitle: str, footer: str
) -> None:
    """Draw the letterhead, and `footer` in the bottom margin."""
    width = page_size[0] - 2 * MARGIN_PT
    with apply_transform(canvas, MARGIN_PT):
        top = page_size[1] - MARGIN_PT
        draw_letterhead(canvas, top, width, label, normalize_text(title), subtitle, low_ink=False)
        line(canvas, footer, 0, MARGIN_PT - 5 * mm, ITALIC, 9, width=width)
