"""A sheet that measures the offset between a printer's front and back sides."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import INK, NAVY, RED
from print.choices import MAX_OFFSET_MM, Flip, Paper, Sides
from print.components.covers import draw_letterhead
from print.components.guides import RULER_MM, RULER_NOTE, draw_rulers
from print.fonts import BOLD, ITALIC
from print.layout.imposition import select_sides
from print.layout.sheets import Slot, mirror_slot
from print.lettering import draw_paragraph_stack, line
from print.options import NO_OFFSET, Offset, get_paper_size
from print.pdf.document import apply_transform, draw_lines, render_pdf

_MARGIN_PT = 20 * mm
# Relative to the centre of the page.
_PROOF_Y_PT = -78 * mm
_BAR_Y_PT = 42 * mm


def render_calibration_pdf(
    paper: Paper = "a4", flip: Flip = "long", offset: Offset = NO_OFFSET, sides: Sides = "both"
) -> bytes:
    """Render the sheet. The scales are uncorrected; the lower target is shifted by `offset`, as a deck is."""
    page_size = width, height = get_paper_size(paper)
    x, y = width / 2, height / 2

    def draw_front(canvas: Canvas) -> None:
        with apply_transform(canvas, _MARGIN_PT):
            _draw_instructions(canvas, height - _MARGIN_PT, width - 2 * _MARGIN_PT, flip)
        draw_rulers(canvas, x - RULER_MM * mm / 2, y - RULER_MM * mm / 2)
        with apply_transform(canvas, x, y):
            _draw_scales(canvas)
            hint = "The black bar belongs behind this line."
            line(canvas, hint, 0, _BAR_Y_PT + 2 * mm, ITALIC, 10, align="centre")
            draw_lines(canvas, [(-30 * mm, _BAR_Y_PT, 30 * mm, _BAR_Y_PT)], INK, 0.4, is_dashed=True)
        with apply_transform(canvas, x, y + _PROOF_Y_PT):
            canvas.setLineWidth(0.4)
            for radius in (1, 5, 10):
                canvas.circle(0, 0, radius * mm)
            caption = (
                f"Corrected by {offset}: if the small cross meets in the smallest ring, decks will line up."
            )
            line(canvas, caption, 0, -20 * mm, ITALIC, 10, align="centre")

    def draw_back(canvas: Canvas) -> None:
        with apply_transform(canvas, *mirror_slot(Slot(x, y), page_size, flip)):
            _draw_cross(canvas, 28 * mm)
            draw_lines(canvas, [(-20 * mm, _BAR_Y_PT, 20 * mm, _BAR_Y_PT)], "#000000", 2 * mm)
        corrected = Slot(x - offset.right * mm, y + _PROOF_Y_PT - offset.up * mm)
        with apply_transform(canvas, *mirror_slot(corrected, page_size, flip)):
            _draw_cross(canvas, 13 * mm)

    def paint(canvas: Canvas) -> None:
        for draw_side in select_sides([draw_front, draw_back], sides):
            draw_side(canvas)
            canvas.showPage()

    return render_pdf("Attrition printer calibration", page_size, paint, flip if sides == "both" else None)


def _draw_instructions(canvas: Canvas, top: float, width: float, flip: Flip) -> None:
    draw_letterhead(
        canvas, top, width, "Calibration", "Line up the backs", "One sheet now saves eight later.", True
    )
    option, other_edge = ("", "short") if flip == "long" else (" --flip short", "long")
    steps = [
        f"<b>1.</b> Print both sides of a sheet, flipped on the <b>{flip} edge</b>. {RULER_NOTE}",
        "<b>2.</b> Hold it up to a light, <b>this side toward you</b>. If the black bar is low down, "
        f"start again with the {other_edge} edge (<b>--flip {other_edge}</b>).",
        "<b>3.</b> Read where the big cross cuts each scale, to half a millimetre. At 0 and 0, you are done.",
        "<b>4.</b> Enter X and Y in the companion, under <b>Print, Calibrate the printer</b>. "
        f"Or, for X = 1.5 and Y = −2, run <b>attrition print calibrate{option} --offset 1.5,-2</b>",
        "<b>5.</b> <b>Make the kit or the deck again.</b> Only a PDF that is made after step 4 is corrected.",
    ]
    draw_paragraph_stack(canvas, steps, 0, top - 29 * mm, width, 42 * mm, 11.5)


def _draw_scales(canvas: Canvas) -> None:
    """Draw the scales that the cross intersects: X above and below the origin, Y left and right of it."""
    start, steps = 14 * mm, range(-MAX_OFFSET_MM, MAX_OFFSET_MM + 1)
    ticks = []
    for step in steps:
        position, end = step * mm, start + (8 if step == 0 else 6 if step % 2 == 0 else 4) * mm
        ticks += [(position, sign * start, position, sign * end) for sign in (-1, 1)]
        ticks += [(sign * start, position, sign * end, position) for sign in (-1, 1)]
        if step % 4 == 0:
            label = f"{step:+}".replace("-", "−") if step else "0"
            line(canvas, label, position, start + 9.5 * mm, BOLD, 7.5, RED, "centre")
            line(canvas, label, start + 13.5 * mm, position - 2.5, BOLD, 7.5, RED, "right")
    draw_lines(canvas, ticks, INK, 0.35)
    line(canvas, "X: right is plus", 0, start + 16 * mm, BOLD, 10, NAVY, "centre")
    line(canvas, "Y: up is plus", start + 17 * mm, -3, BOLD, 10, NAVY)


def _draw_cross(canvas: Canvas, arm_length: float) -> None:
    draw_lines(canvas, [(-arm_length, 0, arm_length, 0), (0, -arm_length, 0, arm_length)], "#000000", 0.9)
