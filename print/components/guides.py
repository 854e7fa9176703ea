"""The guides on a home sheet: cut marks, rulers and a line of instructions."""

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import INK, WHITE
from print.fonts import TEXT
from print.layout.sheets import Sheet
from print.lettering import line
from print.options import SAFE_MARGIN_PT
from print.pdf.document import apply_transform, draw_box, draw_lines

RULER_MM = 100
RULER_NOTE = f"Print at actual size: both rulers must measure {RULER_MM} mm."
_RULER_THICKNESS_PT = 0.6 * mm
_CROSS_ARM_PT = 1.8 * mm
_GREY = "#77757d"


def draw_cut_marks(canvas: Canvas, sheet: Sheet, max_x: float) -> None:
    """Draw crop marks in the margins, and a cross at each card corner that remains after the first cut."""
    xs, ys = sheet.cuts
    lines = []
    for x in xs:
        lines += [(x, SAFE_MARGIN_PT, x, ys[0]), (x, ys[-1], x, sheet.height - SAFE_MARGIN_PT)]
    for y in ys:
        lines += [(SAFE_MARGIN_PT, y, xs[0], y), (xs[-1], y, max_x, y)]
    width, height = sheet.card_size
    for slot in sheet.fronts:
        for sign_x, sign_y in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            x, y = slot.x + sign_x * width / 2, slot.y + sign_y * height / 2
            arm_x = min(max(x + sign_x * _CROSS_ARM_PT, SAFE_MARGIN_PT), max_x)
            arm_y = min(max(y + sign_y * _CROSS_ARM_PT, SAFE_MARGIN_PT), sheet.height - SAFE_MARGIN_PT)
            lines += [(x, y, arm_x, y), (x, y, x, arm_y)]
    draw_lines(canvas, lines, _GREY, 0.3)
    if not sheet.bleed:
        # A dotted guide for scissors, faint enough to be invisible on a card's edge.
        with apply_transform(canvas):
            canvas.setDash([0.5, 4])
            cuts = [*((x, ys[0], x, ys[-1]) for x in xs), *((xs[0], y, xs[-1], y) for y in ys)]
            draw_lines(canvas, cuts, "#a9a7ae", 0.3)


def draw_rulers(canvas: Canvas, x: float, y: float) -> None:
    """Draw a ruler of 1 cm blocks along the bottom edge from `x`, and another up the left edge from `y`."""
    for start, angle in (((x, SAFE_MARGIN_PT), 0), ((SAFE_MARGIN_PT + _RULER_THICKNESS_PT, y), 90)):
        with apply_transform(canvas, *start, angle):
            draw_box(canvas, 0, 0.1, RULER_MM * mm, _RULER_THICKNESS_PT - 0.1, stroke=INK, line_width=0.2)
            for start_mm in range(0, RULER_MM, 20):
                draw_box(canvas, start_mm * mm, 0, 10 * mm, _RULER_THICKNESS_PT, fill=INK)


def draw_sheet_note(canvas: Canvas, sheet: Sheet, note: str) -> None:
    """Draw `note` in the right margin or the top margin, whichever is wider."""
    xs, ys = sheet.cuts
    side_margin, top_margin = xs[0], sheet.height - ys[-1]
    with apply_transform(canvas):
        if side_margin > top_margin:
            canvas.translate(sheet.width - SAFE_MARGIN_PT - 2, sheet.height / 2)
            canvas.rotate(90)
        else:
            canvas.translate(sheet.width / 2, sheet.height - SAFE_MARGIN_PT - 6)
        max_width = sheet.width - 24 * mm
        text_width = min(stringWidth(note, TEXT, 7), max_width)
        # The white box masks the crop marks behind the text.
        draw_box(canvas, -text_width / 2 - 2, -2, text_width + 4, 7.6, fill=WHITE)
        line(canvas, note, 0, 0, size=7, align="centre", width=max_width)
