"""A tuck box for each deck, in the deck's colour."""

from functools import partial
from html import escape

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import GOLD, INK, NAVY
from attrition_tabletop.zones.sheet.print_run import PrintRun
from print.fonts import DISPLAY, TEXT, select_font, validate_text
from print.layout.box_net import BoxNet
from print.lettering import draw_paragraph
from print.options import CardOptions, get_paper_size
from print.pdf.document import Painter, apply_transform, draw_box
from print.tuck_box import paint_box_sheet
from print.vector import draw_svg
from print.zones.booklet import BLURB
from print.zones.colours import choose_text_colour
from print.zones.pictures import load_symbol_svg


def list_box_pages(run: PrintRun, options: CardOptions) -> list[Painter]:
    net = BoxNet.from_stack(run.stack_mm, options.size)
    colours = {card.deck: card.deck_colour for card in run.card_set.cards if card.deck} or {"": NAVY}

    def paint(name: str, colour: str, canvas: Canvas) -> None:
        canvas.setPageSize(get_paper_size(options.paper)[::-1])
        draw_panels = partial(_draw_panels, net, validate_text(name, "a deck"), colour, options.low_ink)
        paint_box_sheet(options.paper, net, run.stack_mm, draw_panels, canvas)

    return [partial(paint, name, colour or NAVY) for name, colour in colours.items()]


def _draw_panels(net: BoxNet, name: str, colour: str, low_ink: bool, canvas: Canvas) -> None:
    text_colour, (a, b, c, d) = INK if low_ink else choose_text_colour(colour), net.creases
    draw_text = partial(
        draw_paragraph, canvas, min_size=1, align="centre", valign="middle", colour=text_colour
    )
    name_font, inset = select_font(name, DISPLAY), 2 * mm

    def draw_panel(width: float, height: float) -> None:
        draw_box(canvas, 0, 0, width, height, fill=None if low_ink else colour)
        draw_box(canvas, inset, inset, width - 2 * inset, height - 2 * inset, stroke=GOLD, line_width=0.8)

    narrow_panels = (
        ((a, 0, 90), net.height),
        ((c, 0, 90), net.height),
        ((a, -net.depth, 0), net.width),
        ((d, net.height + net.depth, 180), net.width),
    )
    for origin, length in narrow_panels:
        with apply_transform(canvas, *origin):
            draw_panel(length, net.depth)
            box = 2 * inset, net.depth - inset, length - 4 * inset, net.depth - 2 * inset
            draw_text(escape(name or "Zones"), *box, 16, font=name_font)
    text_width = b - a - 12 * mm
    with apply_transform(canvas, a, 0):
        draw_panel(net.width, net.height)
        draw_text("ZONES", 6 * mm, 82 * mm, text_width, 14 * mm, 30, font=DISPLAY)
        draw_svg(canvas, load_symbol_svg("cover"), 5 * mm, 24 * mm, net.width - 10 * mm, 42 * mm, low_ink)
        draw_text(escape(name), 6 * mm, 22 * mm, text_width, 16 * mm, 16, font=name_font)
    with apply_transform(canvas, c, 0):
        draw_panel(net.width, net.height)
        draw_text(
            BLURB.replace("\n", "<br/>"),
            6 * mm,
            net.height - 8 * mm,
            text_width,
            net.height - 16 * mm,
            11,
            font=TEXT,
        )
