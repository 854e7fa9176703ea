"""Booklet and box covers, and the header of single sheets."""

from dataclasses import dataclass
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.card_art import read_emblem_svg
from attrition_tabletop.palette import CHEESE, CREAM, GOLD, INK, NAVY, RED, RIND
from print.fonts import BOLD, DISPLAY, ITALIC
from print.lettering import draw_paragraph, line, prevent_widow
from print.pdf.document import apply_transform, clip_to_box, draw_box, draw_lines
from print.vector import draw_svg

if TYPE_CHECKING:
    from print.typesetting.flowables import Drawing  # A runtime import would load the Markdown parser.

_WIDTH_PT = 134 * mm
"""A cover is drawn at this width, then scaled to its target size."""
_SCENE_HEIGHT_PT = 0.72 * _WIDTH_PT


@dataclass(frozen=True)
class CoverTheme:
    """Light text on a dark background, or the reverse in the low-ink style."""

    low_ink: bool = False

    @property
    def title(self) -> str:
        return RED if self.low_ink else CREAM

    @property
    def text(self) -> str:
        return INK if self.low_ink else CREAM

    @property
    def accent(self) -> str:
        return RIND if self.low_ink else CHEESE

    def get_fill(self, colour: str) -> str | None:
        return None if self.low_ink else colour


def draw_front_cover(
    canvas: Canvas,
    size: tuple[float, float],
    title: str,
    subtitle: str,
    scene: str,
    theme: CoverTheme,
    cover_drawing: Drawing | None = None,
    top_inset: float = 0,
) -> None:
    """Draw the title, `scene` (an SVG, ideally 100:72) and below it `cover_drawing` or the emblem.

    `top_inset` is left empty at the top for the thumb notch of a box.
    """
    height = size[1] * _WIDTH_PT / size[0]
    bottom = (height - _SCENE_HEIGHT_PT - top_inset) * 0.43
    header_height, centre_x = height - bottom - _SCENE_HEIGHT_PT, _WIDTH_PT / 2
    with apply_transform(canvas, scale=size[0] / _WIDTH_PT):
        clip_to_box(canvas, 0, 0, _WIDTH_PT, height)
        draw_box(canvas, 0, 0, _WIDTH_PT, bottom, fill=theme.get_fill(NAVY))
        draw_box(canvas, 0, bottom, _WIDTH_PT, _SCENE_HEIGHT_PT, fill=theme.get_fill(CHEESE))
        draw_box(canvas, 0, bottom + _SCENE_HEIGHT_PT, _WIDTH_PT, header_height, fill=theme.get_fill(RED))
        draw_svg(canvas, scene, 0, bottom, _WIDTH_PT, _SCENE_HEIGHT_PT, theme.low_ink)
        draw_lines(canvas, [(0, y, _WIDTH_PT, y) for y in (bottom, bottom + _SCENE_HEIGHT_PT)], INK, 1.6)
        frame_size = _WIDTH_PT - 8 * mm, header_height - 8 * mm - top_inset
        draw_box(canvas, 4 * mm, height - header_height + 4 * mm, *frame_size, stroke=GOLD, line_width=1.2)

        baseline, max_width = height - (header_height + top_inset) / 2 - 13, _WIDTH_PT - 20 * mm
        draw_text = partial(line, canvas, align="centre", width=max_width)
        if not theme.low_ink:
            draw_text(title.upper(), centre_x + 2, baseline - 2, DISPLAY, 64, INK, tracking=1.5)
        draw_text(title.upper(), centre_x, baseline, DISPLAY, 64, theme.title, tracking=1.5)
        draw_text(subtitle.upper(), centre_x, baseline - 24, BOLD, 11.5, theme.accent, tracking=2)

        if cover_drawing:
            with apply_transform(canvas, centre_x - cover_drawing.width / 2, bottom - cover_drawing.height):
                cover_drawing.paint(canvas)
        else:
            draw_svg(canvas, read_emblem_svg(), 0, bottom * 0.16, _WIDTH_PT, bottom * 0.68, theme.low_ink)
        draw_box(canvas, 0, 0, _WIDTH_PT, height, stroke=INK, line_width=2.4)


def draw_back_cover(
    canvas: Canvas, size: tuple[float, float], title: str, blurb: str, theme: CoverTheme, footnote: str = ""
) -> None:
    height, centre_x = size[1] * _WIDTH_PT / size[0], _WIDTH_PT / 2
    with apply_transform(canvas, scale=size[0] / _WIDTH_PT):
        clip_to_box(canvas, 0, 0, _WIDTH_PT, height)
        draw_box(canvas, 0, 0, _WIDTH_PT, height, fill=theme.get_fill(CREAM), stroke=INK, line_width=2.4)
        draw_box(canvas, 4 * mm, 4 * mm, _WIDTH_PT - 8 * mm, height - 8 * mm, stroke=GOLD, line_width=1.2)
        draw_svg(canvas, read_emblem_svg(), 0, height - 72 * mm, _WIDTH_PT, 50 * mm, theme.low_ink)
        line(canvas, title.upper(), centre_x, height - 86 * mm, DISPLAY, 26, RED, "centre", 100 * mm, 1.5)
        blurb_box = 18 * mm, height - 92 * mm, _WIDTH_PT - 36 * mm, height - 132 * mm
        draw_paragraph(canvas, format_blurb(blurb), *blurb_box, 12.5, align="centre")
        if footnote:
            draw_lines(canvas, [(centre_x - 40, 37 * mm, centre_x + 40, 37 * mm)], GOLD, 1)
            footnote_box = 14 * mm, 34 * mm, _WIDTH_PT - 28 * mm, 26 * mm
            draw_paragraph(canvas, footnote, *footnote_box, 9.5, align="centre")


def format_blurb(blurb: str) -> str:
    """Convert plain paragraphs, separated by blank lines, to ReportLab markup."""
    return "<br/><br/>".join(map(prevent_widow, escape(blurb).split("\n\n")))


def draw_letterhead(
    canvas: Canvas, top: float, width: float, label: str, title: str, subtitle: str, low_ink: bool
) -> None:
    """Draw the emblem and titles from x = 0, in the 24 mm below `top`."""
    draw_svg(canvas, read_emblem_svg(), 0, top - 23 * mm, 23 * mm, 23 * mm, low_ink)
    left, max_width = 27 * mm, width - 27 * mm
    line(canvas, label.upper(), left, top - 4.5 * mm, BOLD, 9, RIND, width=max_width, tracking=1.8)
    line(canvas, title, left, top - 14.5 * mm, DISPLAY, 27, RED, width=max_width)
    line(canvas, subtitle, left, top - 21.5 * mm, ITALIC, 12, width=max_width)
