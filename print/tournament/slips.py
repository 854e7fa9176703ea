"""Pairing slips: one for each table, with its QR code and boxes for a result on paper."""

from itertools import batched

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.glyphs import normalize_text
from attrition_tabletop.palette import INK, RED, RIND, SLATE
from attrition_tabletop.tournament_documents import PairingSlips, Slip
from print.components.barcodes import draw_qr
from print.fonts import BOLD, DISPLAY, ITALIC, TEXT
from print.lettering import line
from print.pdf.document import apply_transform, draw_box, draw_lines
from print.tournament.page import MARGIN_PT

_SLIP_HEIGHT_PT = 41 * mm
_QR_SIZE_PT = 35 * mm
_TABLE_WIDTH_PT = 25 * mm
_BOX_WIDTH_PT = 15 * mm


def draw_slips(canvas: Canvas, document: PairingSlips, page_size: tuple[float, float]) -> None:
    """Each page has the same grid, so a stack can be cut at once."""
    width, height = page_size[0] - 2 * MARGIN_PT, page_size[1] - 2 * MARGIN_PT
    heading = f"{normalize_text(document.title)} · {document.subtitle}"
    entries: list[Slip | str] = [*document.slips, *document.byes]
    for page_entries in batched(entries, int(height / _SLIP_HEIGHT_PT), strict=False):
        for index, entry in enumerate(page_entries, 1):
            with apply_transform(canvas, MARGIN_PT, MARGIN_PT + height - index * _SLIP_HEIGHT_PT):
                cut_lines = [(0.0, y, width, y) for y in ((0, _SLIP_HEIGHT_PT) if index == 1 else (0,))]
                draw_lines(canvas, cut_lines, SLATE, is_dashed=True)
                line(canvas, heading, 0, 34.5 * mm, ITALIC, 10.5, width=width - _QR_SIZE_PT)
                if isinstance(entry, Slip):
                    _draw_slip(canvas, entry, width)
                else:
                    line(canvas, "Bye", _TABLE_WIDTH_PT / 2 - 2 * mm, 15 * mm, DISPLAY, 26, RED, "centre")
                    line(canvas, normalize_text(entry), _TABLE_WIDTH_PT, 15 * mm, BOLD, 16, width=width / 2)
        canvas.showPage()


def _draw_slip(canvas: Canvas, slip: Slip, width: float) -> None:
    centre, number_width = _TABLE_WIDTH_PT / 2 - 2 * mm, _TABLE_WIDTH_PT - 5 * mm
    line(canvas, "TABLE", centre, 25 * mm, BOLD, 9, RIND, "centre", tracking=1.8)
    line(canvas, str(slip.table_number), centre, 11 * mm, DISPLAY, 42, RED, "centre", number_width)
    boxes_left = width - _QR_SIZE_PT - 2 * _BOX_WIDTH_PT - 6 * mm
    for side, name, colour, y in (("RED", slip.red, RED, 18 * mm), ("BLACK", slip.black, INK, 7 * mm)):
        line(canvas, side, _TABLE_WIDTH_PT, y + 2.5 * mm, BOLD, 8, colour, tracking=1)
        name_left = _TABLE_WIDTH_PT + 13 * mm
        line(
            canvas, normalize_text(name), name_left, y + 2.5 * mm, BOLD, 16, width=boxes_left - name_left - mm
        )
        for column in (0, 1):
            x = boxes_left + column * (_BOX_WIDTH_PT + 2 * mm)
            draw_box(canvas, x, y, _BOX_WIDTH_PT, 9 * mm, stroke=INK, radius=1.5 * mm)
    for column, label in enumerate(("Winner", "Cards left")):
        x = boxes_left + column * (_BOX_WIDTH_PT + 2 * mm) + _BOX_WIDTH_PT / 2
        line(canvas, label, x, 28.5 * mm, TEXT, 8.5, align="centre")
    if slip.link:
        # Most of the link is a random key, so every mask is about as good.
        draw_qr(canvas, slip.link, width - _QR_SIZE_PT, 4.5 * mm, _QR_SIZE_PT, mask_pattern=2)
        line(canvas, "Scan to keep score", width - _QR_SIZE_PT / 2, 3 * mm, ITALIC, 8.5, align="centre")
