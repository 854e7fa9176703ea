"""Draws lines and paragraphs of text, scaled down to fit a box."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from attrition_tabletop.errors import InputError
from attrition_tabletop.palette import INK
from print.fonts import TEXT, is_shaping_required, select_font
from print.pdf.colours import parse_colour

Align = Literal["left", "centre", "right"]
_ALIGNMENTS: dict[Align, Literal[0, 1, 2]] = {"left": 0, "centre": 1, "right": 2}
_LEADING_RATIO = 1.2
_MIN_READABLE_SIZE_PT = 7
_SPACE_BEFORE_SHORT_LAST_WORD = re.compile(r" (?=[^\s<>]{1,12}$)")


def line(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    font: str = TEXT,
    size: float = 10,
    colour: str = INK,
    align: Align = "left",
    width: float | None = None,
    tracking: float = 0,
) -> float:
    """Draw `text` on the baseline `y`, scaled down to at most `width`, and return its drawn width."""
    if is_shaping_required(text):
        from print.pdf import shaping  # Imported lazily: HarfBuzz is slow to load.

        clusters = shaping.split_clusters(text, font, Color(*parse_colour(colour)))
        natural_width = shaping.measure_clusters(clusters, size)
        scale = width / natural_width if width is not None and natural_width > width else 1
        x -= natural_width * scale * _ALIGNMENTS[align] / 2
        shaping.draw_clusters(canvas, clusters, x, y, size * scale, shaping.is_right_to_left(clusters))
        return natural_width * scale
    font = select_font(text, font)
    natural_width = stringWidth(text, font, size) + tracking * max(len(text) - 1, 0)
    scale = width / natural_width if width is not None and natural_width > width else 1
    text_object = canvas.beginText(x - natural_width * scale * _ALIGNMENTS[align] / 2, y)
    text_object.setFont(font, size * scale)
    text_object.setFillColor(parse_colour(colour))
    if tracking:
        text_object.setCharSpace(tracking * scale)
    text_object.textOut(text)
    if tracking:
        text_object.setCharSpace(0)
    canvas.drawText(text_object)
    return natural_width * scale


def measure_text(text: str, font: str, size: float) -> float:
    """Return the width of `text` in points."""
    if not is_shaping_required(text):
        return stringWidth(text, font, size)
    from print.pdf import shaping

    return shaping.measure_clusters(shaping.split_clusters(text, font, Color()), size)


def create_paragraph(markup: str, style: ParagraphStyle, bullet: str | None = None) -> Paragraph:
    if not is_shaping_required(markup):
        return Paragraph(markup, style, bulletText=bullet)
    from print.pdf.shaped_paragraph import ShapedParagraph

    return ShapedParagraph(markup, style)


def draw_paragraph(
    canvas: Canvas,
    markup: str,
    x: float,
    top: float,
    width: float,
    height: float,
    size: float = 9,
    min_size: float = 5.5,
    align: Align = "left",
    colour: str = INK,
    font: str = TEXT,
    valign: Literal["top", "middle"] = "top",
) -> float:
    """Draw ReportLab `markup` at the largest font size that fits the box, and return its height."""
    for font_size in generate_font_sizes(size, min(size, min_size)):
        paragraph = create_paragraph(markup, create_text_style(font_size, font, colour, align))
        used_height: float = paragraph.wrap(width, height)[1]
        if used_height <= height:
            top_padding = (height - used_height) / 2 if valign == "middle" else 0
            paragraph.drawOn(canvas, x, top - used_height - top_padding)
            return used_height
    raise _create_overflow_error(paragraph)


class ParagraphStack:
    """Vertically spaced paragraphs with one font size."""

    def __init__(self, markups: Sequence[str], width: float, size: float) -> None:
        self.paragraphs = [Paragraph(prevent_widow(markup), create_text_style(size)) for markup in markups]
        self._heights = [paragraph.wrap(width, 0)[1] for paragraph in self.paragraphs]
        self._spacing = size * 0.45
        self.height: float = sum(self._heights) + self._spacing * (len(markups) - 1)

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        for paragraph, height in zip(self.paragraphs, self._heights, strict=True):
            paragraph.drawOn(canvas, x, top - height)
            top -= height + self._spacing


def draw_paragraph_stack(
    canvas: Canvas, markups: Sequence[str], x: float, top: float, width: float, height: float, size: float
) -> None:
    """Draw a `ParagraphStack` at the largest font size, up to `size`, that fits the box."""
    for font_size in generate_font_sizes(size, _MIN_READABLE_SIZE_PT):
        if (stack := ParagraphStack(markups, width, font_size)).height <= height:
            stack.draw(canvas, x, top)
            return
    raise _create_overflow_error(stack.paragraphs[0])


def prevent_widow(markup: str) -> str:
    """Put a no-break space before a short last word, so that it is never alone on a line."""
    return _SPACE_BEFORE_SHORT_LAST_WORD.sub("\N{NO-BREAK SPACE}", markup)


def generate_font_sizes(max_size: float, min_size: float) -> Iterator[float]:
    """Yield the candidate font sizes in descending order."""
    while max_size > min_size:
        yield max_size
        max_size *= 0.95
    yield min_size


def _create_overflow_error(paragraph: Paragraph) -> InputError:
    return InputError(f"{paragraph.getPlainText()[:40]!r}... is too long for its text box: shorten it")


def create_text_style(
    size: float, font: str = TEXT, colour: str = INK, align: Align = "left"
) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=size * _LEADING_RATIO,
        textColor=Color(*parse_colour(colour)),
        alignment=_ALIGNMENTS[align],
        bulletFontName=font,
        allowWidows=0,
    )
