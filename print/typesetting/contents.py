"""A booklet's table of contents."""

from collections.abc import Iterable
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import GOLD, RED
from print.fonts import DISPLAY, ITALIC
from print.lettering import line
from print.pdf.document import draw_lines
from print.typesetting.flowables import Heading, TypesettingOptions

_SECTION_SIZE_RATIO = 0.9
_SECTION_LEADING_RATIO = 1.1


class _Part(NamedTuple):
    page: int
    title: str
    section_lines: list[str]
    """The section titles, joined into lines."""


def draw_contents(
    canvas: Canvas,
    headings: Iterable[tuple[int, Heading]],
    options: TypesettingOptions,
    height: float,
    *,
    has_links: bool,
) -> None:
    """Draw each part and its page number below the origin, with the sections if they all fit `height`."""
    size, right = options.size, options.column_width
    parts, leading = _group_headings(headings, options), size * _SECTION_LEADING_RATIO
    sections_height = leading * sum(len(part.section_lines) for part in parts)
    if sections_height + len(parts) * size * 2.2 > height:
        parts, sections_height = [part._replace(section_lines=[]) for part in parts], 0
    step, y = min((height - sections_height) / len(parts), size * 3.2), -size * 1.4
    for page, title, section_lines in parts:
        end = line(canvas, title, 0, y, DISPLAY, size * 1.2, width=right - 4 * size)
        line(canvas, str(page), right, y, DISPLAY, size * 1.2, RED, "right")
        draw_lines(canvas, [(end + size / 2, y, right - 2 * size, y)], GOLD, 0.5, is_dashed=True)
        if has_links:
            canvas.linkRect("", get_bookmark_name(page), (0, y - 2, right, y + size), relative=1, thickness=0)
        for titles in section_lines:
            y -= leading
            line(canvas, titles, 0, y - size * 0.2, ITALIC, size * _SECTION_SIZE_RATIO, width=right)
        y -= step


def get_bookmark_name(number: int) -> str:
    return f"page{number}"


def _group_headings(headings: Iterable[tuple[int, Heading]], options: TypesettingOptions) -> list[_Part]:
    parts: list[_Part] = []
    size, max_width = options.size * _SECTION_SIZE_RATIO, options.column_width - 2 * options.size
    for page, heading in headings:
        if heading.level == 1:
            parts.append(_Part(page, heading.text, []))
            continue
        lines = parts[-1].section_lines
        if lines and stringWidth(joined := f"{lines[-1]} · {heading.text}", ITALIC, size) <= max_width:
            lines[-1] = joined
        else:
            lines.append(heading.text)
    return parts
