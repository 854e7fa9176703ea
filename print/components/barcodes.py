"""Machine-readable codes: the ArUco marks that identify cards, and QR codes."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, starmap
from pathlib import Path

from qrcode.constants import ERROR_CORRECT_M
from qrcode.main import QRCode
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import INK, WHITE
from print.pdf.document import apply_transform, draw_box
from print.piece import CARD_HEIGHT, CARD_WIDTH, keep_proportions
from print.vector import draw_svg

_MARK_SIZE_PT = 11.2 * mm
_MARK_INSET_PT = 4.2 * mm
"""From the card's edge. A cutting error of 1.5 mm leaves the mark's quiet zone intact."""
_CELL_COUNT = 7
_PATTERNS = re.sub("#.*", "", Path(__file__).with_name("mark_patterns.txt").read_text("ascii")).split()


def draw_marks(
    canvas: Canvas,
    number: int,
    colours: tuple[str, str] = (INK, WHITE),
    *,
    is_mirrored: bool = False,
    width_ratio: float = 1,
) -> None:
    """Draw the mark in (dark, light) `colours` at the top right and bottom left, unless `is_mirrored`.

    The mark is square on a face that is condensed to `width_ratio`.
    """
    x = _MARK_INSET_PT if is_mirrored else CARD_WIDTH - _MARK_INSET_PT - _MARK_SIZE_PT
    y = CARD_HEIGHT - _MARK_INSET_PT - _MARK_SIZE_PT
    svg, cell_size = _create_mark_svg(number, *colours), _MARK_SIZE_PT / _CELL_COUNT
    size = _MARK_SIZE_PT + 2 * cell_size
    for origin in ((0, 0, 0), (CARD_WIDTH, CARD_HEIGHT, 180)):
        with apply_transform(canvas, *origin), keep_proportions(canvas, width_ratio, y + _MARK_SIZE_PT):
            draw_svg(canvas, svg, x - cell_size, y - cell_size, size, size, clip=False)


def draw_qr(
    canvas: Canvas, text: str, x: float, y: float, size: float, mask_pattern: int | None = None
) -> None:
    """Draw a QR code. `size` includes the quiet zone. Choosing the best mask takes most of the time."""
    draw_box(canvas, x, y, size, size, fill=WHITE)
    cells = _encode_qr(text, mask_pattern)
    with apply_transform(canvas, x, y + size):
        canvas.scale(size / len(cells), -size / len(cells))
        # A single path avoids antialiasing seams between the cells.
        runs = _find_runs(cells, is_dark=True)
        path = " ".join(f"{start} {row} {length} 1 re" for row, start, length in runs)
        canvas.addLiteral(f"0 g {path} f")


def get_mark_cells(number: int) -> list[list[bool]]:
    """Return the mark's 7 × 7 cells, including the border. True is dark."""
    bits = f"{int(_PATTERNS[number], 16):025b}"
    rows = ["11111", *(bits[start : start + 5] for start in range(0, 25, 5)), "11111"]
    return [[bit == "1" for bit in f"1{row}1"] for row in rows]


@lru_cache(maxsize=16)
def _encode_qr(text: str, mask_pattern: int | None) -> list[list[bool]]:
    code = QRCode(error_correction=ERROR_CORRECT_M, border=4, mask_pattern=mask_pattern)
    code.add_data(text)
    return code.get_matrix()


@lru_cache(maxsize=256)
def _create_mark_svg(number: int, dark_colour: str, light_colour: str) -> str:
    """Return an SVG in cell units, with rounded light cells and a quiet zone of one cell."""
    cells = get_mark_cells(number)
    horizontal_runs = [(start, row, length, 1) for row, start, length in _find_runs(cells, is_dark=False)]
    columns = zip(*cells, strict=True)
    vertical_runs = [(x, start, 1, length) for x, start, length in _find_runs(columns, is_dark=False)]
    shapes = [
        (-1, -1, _CELL_COUNT + 2, _CELL_COUNT + 2, 0.9, WHITE),
        (0, 0, _CELL_COUNT, _CELL_COUNT, 0.3, dark_colour),
        *((*run, 0.34, light_colour) for run in horizontal_runs + vertical_runs),
    ]
    rectangle = '<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}"/>'
    body = "".join(starmap(rectangle.format, shapes))
    return f'<svg viewBox="-1 -1 {_CELL_COUNT + 2} {_CELL_COUNT + 2}">{body}</svg>'


def _find_runs(rows: Iterable[Iterable[bool]], *, is_dark: bool) -> Iterator[tuple[int, int, int]]:
    """Yield the row, first column and length of each run of cells that equal `is_dark`."""
    for row, cells in enumerate(rows):
        column = 0
        for value, run in groupby(cells):
            length = len(list(run))
            if value == is_dark:
                yield row, column, length
            column += length
