"""Deterministic PDF creation and drawing primitives."""

import io
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from print.fonts import TEXT, register_fonts
from print.pdf.colours import parse_colour
from print.pdf.paths import compile_rounded_box

_logger = logging.getLogger(__name__)

Painter = Callable[[Canvas], None]

# ASCII85 encoding makes a file 25% larger and takes longer than the drawing.
rl_config.useA85 = 0

# ReportLab's font objects are global and keep per-document state, and PDFium is not thread-safe.
RENDER_LOCK = threading.RLock()


def render_pdf(
    title: str, page_size: tuple[float, float], paint: Painter, duplex: str | None = None
) -> bytes:
    """Return the PDF that `paint` draws. `duplex` is the print dialog's flip edge, "long" or "short"."""
    with RENDER_LOCK:
        register_fonts()
        pdf = io.BytesIO()
        # Without initialFontName, every page references Helvetica, which is not embedded.
        canvas = Canvas(pdf, page_size, invariant=True, lang="en", initialFontName=TEXT)
        canvas.setTitle(title)
        canvas.setAuthor("Attrition Tabletop")
        canvas.setCreator("Attrition Tabletop")
        canvas.setSubject("")
        canvas.setViewerPreference("PrintScaling", "None")
        if duplex:
            canvas.setViewerPreference("Duplex", f"DuplexFlip{duplex.capitalize()}Edge")
        paint(canvas)
        canvas.save()
    _logger.debug("Rendered the PDF %r (%d bytes)", title, pdf.tell())
    return pdf.getvalue()


@contextmanager
def apply_transform(
    canvas: Canvas, x: float = 0, y: float = 0, angle: float = 0, scale: float = 1
) -> Iterator[None]:
    """Within the block, translate to (x, y), rotate anticlockwise by `angle` degrees, and scale."""
    canvas.saveState()
    canvas.translate(x, y)
    if angle:
        canvas.rotate(angle)
    if scale != 1:
        canvas.scale(scale, scale)
    yield
    canvas.restoreState()


def draw_box(
    canvas: Canvas,
    x: float,
    y: float,
    width: float,
    height: float,
    *,
    fill: str | None = None,
    stroke: str | None = None,
    line_width: float = 0.6,
    radius: float = 0,
) -> None:
    if fill:
        canvas.setFillColor(parse_colour(fill))
    if stroke:
        canvas.setStrokeColor(parse_colour(stroke))
        canvas.setLineWidth(line_width)
    paint_operator = "B" if fill and stroke else "f" if fill else "S" if stroke else "n"
    canvas.addLiteral(f"{compile_rounded_box(x, y, width, height, radius)} {paint_operator}")


def draw_lines(
    canvas: Canvas,
    lines: list[tuple[float, float, float, float]],
    colour: str,
    line_width: float = 0.5,
    *,
    is_dashed: bool = False,
) -> None:
    """Draw line segments, each given as (x1, y1, x2, y2)."""
    canvas.saveState()
    canvas.setStrokeColor(parse_colour(colour))
    canvas.setLineWidth(line_width)
    if is_dashed:
        canvas.setDash([3, 2.5])
    canvas.lines(lines)
    canvas.restoreState()


def clip_to_box(canvas: Canvas, x: float, y: float, width: float, height: float, radius: float = 0) -> None:
    """Clip to the box until the graphics state is restored."""
    canvas.addLiteral(f"{compile_rounded_box(x, y, width, height, radius)} W n")
