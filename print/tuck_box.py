"""A tuck box for the deck, cut from one sheet."""

from functools import partial

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.card_art import read_cover_svg, read_emblem_svg
from attrition_tabletop.palette import CREAM, GOLD, INK, NAVY, RED, RIND, WHITE
from print.choices import DEFAULT_STACK_MM, Paper, Size, Style
from print.components.covers import CoverTheme, draw_front_cover, format_blurb
from print.components.diagrams import DiagramRenderer
from print.components.guides import RULER_NOTE, draw_rulers
from print.components.texts import BLURB, CREDIT, TAGLINE, TITLE
from print.fonts import DISPLAY, ITALIC
from print.layout.box_net import BoxNet
from print.lettering import draw_paragraph, line
from print.options import SAFE_MARGIN_PT, get_paper_size
from print.pdf.document import Painter, apply_transform, draw_box, draw_lines, render_pdf
from print.vector import draw_svg


def box_pdf(
    paper: Paper = "a4", style: Style = "colour", stack_mm: float = DEFAULT_STACK_MM, size: Size = "poker"
) -> bytes:
    """Render the box. `stack_mm` is the thickness of the cut deck."""
    net, (height, width) = BoxNet.from_stack(stack_mm, size), get_paper_size(paper)
    paint = partial(paint_box_sheet, paper, net, stack_mm, partial(_draw_panels, net=net, style=style))
    return render_pdf("Attrition tuck box", (width, height), paint)


def paint_box_sheet(paper: Paper, net: BoxNet, stack_mm: float, draw_panels: Painter, canvas: Canvas) -> None:
    """Draw a landscape sheet with the box of any game. `draw_panels` draws in the coordinates of `net`."""
    (height, width), (left, bottom, right, top) = get_paper_size(paper), net.bounds
    with apply_transform(canvas, (width - left - right) / 2, (height - bottom - top) / 2):
        draw_panels(canvas)
        *_, c, d = net.creases
        for x, y, angle in ((d + net.tab_width / 2, net.height / 2, 90), ((c + d) / 2, -net.depth / 2, 0)):
            with apply_transform(canvas, x, y, angle):
                line(canvas, "glue", 0, -2.5, ITALIC, 9, RIND, "centre")
        _draw_dieline(canvas, net)
    draw_rulers(canvas, 12 * mm, 12 * mm)
    instructions = (
        f"<b>A box for a stack of {stack_mm:g} mm,</b> on one side of a sheet of card. {RULER_NOTE} "
        "Cut round the outside. Score and fold the dashed lines. Glue the long tab inside the far side. "
        "At the foot, fold in the small flaps, and glue the printed flap over the plain one."
    )
    draw_paragraph(canvas, instructions, 12 * mm, height - SAFE_MARGIN_PT - 4 * mm, 110 * mm, 26 * mm, 9.5)


def _draw_panels(canvas: Canvas, net: BoxNet, style: Style) -> None:
    diagrams = DiagramRenderer(style)
    theme, (a, b, c, d) = CoverTheme(diagrams.low_ink), net.creases
    for x in (0, b):
        with apply_transform(canvas, x + net.depth, 0, 90):
            _draw_side_panel(canvas, net.height, net.depth, NAVY, theme)
    for origin in ((a, -net.depth, 0), (d, net.height + net.depth, 180)):
        with apply_transform(canvas, *origin):
            _draw_side_panel(canvas, net.width, net.depth, RED, theme)
    card_fan = diagrams.create_cover_fan(30 * mm, 12)
    with apply_transform(canvas, a, 0):
        size = net.width, net.height
        draw_front_cover(canvas, size, TITLE, TAGLINE, read_cover_svg(), theme, card_fan, top_inset=11 * mm)
    with apply_transform(canvas, c, 0):
        text_width = net.width - 14 * mm
        draw_box(canvas, 0, 0, net.width, net.height, fill=theme.get_fill(CREAM))
        draw_box(canvas, 3 * mm, 3 * mm, net.width - 6 * mm, net.height - 6 * mm, stroke=GOLD, line_width=0.9)
        draw_svg(canvas, read_emblem_svg(), 0, 65 * mm, net.width, 20 * mm, theme.low_ink)
        draw_text = partial(draw_paragraph, canvas, align="centre", valign="middle")
        draw_text(format_blurb(BLURB), 7 * mm, 63 * mm, text_width, 46 * mm, 9)
        draw_text(CREDIT, 7 * mm, 15 * mm, text_width, 10 * mm, 7, font=ITALIC)


def _draw_side_panel(canvas: Canvas, length: float, depth: float, colour: str, theme: CoverTheme) -> None:
    """Draw a narrow panel: a side, the top or the bottom."""
    inset, size = min(2.5 * mm, depth / 7), min(depth * 0.55, length / 8.5)
    draw_box(canvas, 0, 0, length, depth, fill=theme.get_fill(colour))
    draw_box(canvas, inset, inset, length - 2 * inset, depth - 2 * inset, stroke=GOLD, line_width=0.8)
    baseline = depth / 2 - size * 0.33
    line(canvas, TITLE.upper(), length / 2, baseline, DISPLAY, size, theme.title, "centre", tracking=1.4)


def _draw_dieline(canvas: Canvas, net: BoxNet) -> None:
    draw_lines(canvas, net.list_folds(), "#9a98a0", 0.4, is_dashed=True)
    path = canvas.beginPath()
    start, *remaining_points = net.trace_outline()
    path.moveTo(*start)
    for point in remaining_points:
        path.lineTo(*point)
    path.close()
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.6)
    canvas.drawPath(path)
    _draw_thumb_notch(canvas, net.depth + net.width / 2, net.height)


def _draw_thumb_notch(canvas: Canvas, x: float, y: float) -> None:
    radius_x, radius_y, notch = 9 * mm, 9 * mm * 0.55, canvas.beginPath()
    notch.arc(x - radius_x, y - radius_y, x + radius_x, y + radius_y, 180, 180)
    canvas.setFillColor(WHITE)
    canvas.drawPath(notch, fill=1)
    draw_box(canvas, x - radius_x + 0.4, y - 0.5, 2 * radius_x - 0.8, 1.5, fill=WHITE)
