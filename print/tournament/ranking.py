"""Standings, as a table over as many pages as it needs."""

from collections.abc import Sequence
from itertools import batched

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.glyphs import normalize_text
from attrition_tabletop.palette import CREAM, GOLD
from attrition_tabletop.tournament_documents import Ranking
from print.fonts import BOLD, TEXT
from print.lettering import Align, draw_paragraph, line
from print.pdf.document import draw_box, draw_lines
from print.tournament.page import HEADER_HEIGHT_PT, MARGIN_PT, draw_frame

_ROW_HEIGHT_PT = 6.6 * mm
_HEADINGS_HEIGHT_PT = 9 * mm
_RANK_WIDTH_PT = 11 * mm
_NUMBER_WIDTH_PT = 15 * mm
_POINTS_COLUMN = 2


def draw_ranking(canvas: Canvas, document: Ranking, page_size: tuple[float, float]) -> None:
    width, top = page_size[0] - 2 * MARGIN_PT, page_size[1] - MARGIN_PT - HEADER_HEIGHT_PT
    number_widths = [_NUMBER_WIDTH_PT] * (len(document.headings) - 2)
    widths = [_RANK_WIDTH_PT, width - _RANK_WIDTH_PT - sum(number_widths), *number_widths]
    columns = [(MARGIN_PT + sum(widths[:index]), widths[index]) for index in range(len(widths))]
    rows_top = top - _HEADINGS_HEIGHT_PT
    pages = list(batched(document.rows, int((rows_top - MARGIN_PT) / _ROW_HEIGHT_PT), strict=False)) or [()]
    for page_number, rows in enumerate(pages, 1):
        footer = f"{document.footnote} Page {page_number} of {len(pages)}."
        draw_frame(canvas, page_size, "Standings", document.title, document.subtitle, footer)
        for index, (heading, (x, column_width)) in enumerate(zip(document.headings, columns, strict=True)):
            box = x, top, column_width, _HEADINGS_HEIGHT_PT
            align: Align = "left" if index == 1 else "centre"
            draw_paragraph(canvas, heading, *box, size=7.5, font=BOLD, align=align, valign="middle")
        draw_lines(canvas, [(MARGIN_PT, rows_top, MARGIN_PT + width, rows_top)], GOLD, 1.2)
        for index, row in enumerate(rows, 1):
            bottom = rows_top - index * _ROW_HEIGHT_PT
            if index % 2 == 0:
                draw_box(canvas, MARGIN_PT, bottom, width, _ROW_HEIGHT_PT, fill=CREAM)
            _draw_row(canvas, row, columns, bottom + 2 * mm)
        canvas.showPage()


def _draw_row(
    canvas: Canvas, row: Sequence[str | float], columns: Sequence[tuple[float, float]], baseline: float
) -> None:
    for index, (cell, (x, width)) in enumerate(zip(row, columns, strict=True)):
        if isinstance(cell, str):
            line(canvas, normalize_text(cell), x, baseline, BOLD, 11, width=width)
        else:
            font = BOLD if index == _POINTS_COLUMN else TEXT
            line(canvas, f"{cell:g}".replace("-", "−"), x + width / 2, baseline, font, 11, align="centre")
