"""The one-page summary of the rules."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.notation import read_war
from attrition_tabletop.palette import GOLD, INK, NAVY
from print.choices import Paper, Style
from print.components.covers import draw_letterhead
from print.components.diagrams import DiagramRenderer
from print.components.texts import CREDIT, SUMMARIES, TAGLINE, TITLE
from print.fonts import DISPLAY, ITALIC
from print.lettering import ParagraphStack, draw_paragraph, generate_font_sizes, line
from print.options import get_paper_size
from print.pdf.document import apply_transform, draw_lines, render_pdf

_MARGIN_PT = 14 * mm
_GUTTER_PT = 6 * mm
_TITLE_HEIGHT_PT = 9 * mm
_CAPTION_HEIGHT_PT = 5.4 * mm
_PADDING_PT = 3 * mm
"""The space above a section's examples, and the minimum space below its text."""
_EXAMPLES = {
    "turn": [
        ("KH 7S", "Black concedes the Seven. A cross marks a casualty."),
        ("6H QS KD", "Red challenges, and the King rescues the Six."),
    ],
    "battle": [("9D 9C 4H JS 7D KH", "Of the champions, Jack beats Four: Red loses all four.")],
    "ending": [("resync red 3 black 6\n7H 7C", "Red cannot lay three, and loses by attrition.")],
}


class _Section:
    """A title and its paragraphs, with example diagrams to the right."""

    def __init__(self, key: str, diagrams: DiagramRenderer, width: float, size: float) -> None:
        self.title, self.width = SUMMARIES[key].title, width
        self.examples = [
            (diagrams.create_turn(read_war(record)), caption) for record, caption in _EXAMPLES.get(key, [])
        ]
        examples_width = max((drawing.width + _GUTTER_PT for drawing, _ in self.examples), default=0)
        self.paragraphs = ParagraphStack(SUMMARIES[key].points, width - examples_width, size)
        examples_height = sum(drawing.height + _CAPTION_HEIGHT_PT for drawing, _ in self.examples)
        self.height = max(
            _TITLE_HEIGHT_PT + self.paragraphs.height + _PADDING_PT, _PADDING_PT + examples_height
        )

    def draw(self, canvas: Canvas, top: float) -> None:
        draw_lines(canvas, [(0, top, self.width, top)], GOLD, 0.9)
        line(canvas, self.title, 0, top - 6.8 * mm, DISPLAY, 15, NAVY)
        self.paragraphs.draw(canvas, 0, top - _TITLE_HEIGHT_PT)
        top -= _PADDING_PT
        for drawing, caption in self.examples:
            top -= drawing.height
            with apply_transform(canvas, self.width - drawing.width, top):
                drawing.paint(canvas)
                line(canvas, caption, drawing.width / 2, -3.3 * mm, ITALIC, 9, INK, "centre", drawing.width)
            top -= _CAPTION_HEIGHT_PT


def quick_start_pdf(paper: Paper = "a4", style: Style = "colour") -> bytes:
    page_width, page_height = get_paper_size(paper)
    width, diagrams = page_width - 2 * _MARGIN_PT, DiagramRenderer(style)

    def paint(canvas: Canvas) -> None:
        canvas.translate(_MARGIN_PT, 0)
        top = page_height - _MARGIN_PT
        draw_letterhead(canvas, top, width - 70 * mm, "Quick start", TITLE, TAGLINE, diagrams.low_ink)
        diagrams.draw_fan(canvas, "2D 7S JH QS KH AS", width - 34 * mm, top + 3.6 * mm, 16.5 * mm, 11)
        top -= 29 * mm
        sections, remaining_height = _fit_sections(diagrams, width, top - _MARGIN_PT - 3 * mm)
        for section in sections:
            section.draw(canvas, top)
            top -= section.height + remaining_height / len(sections)
        credit_box = 0, _MARGIN_PT + 2 * mm, width, 5 * mm
        draw_paragraph(canvas, CREDIT, *credit_box, 8.5, align="centre", font=ITALIC)

    return render_pdf("Attrition quick start", (page_width, page_height), paint)


def _fit_sections(diagrams: DiagramRenderer, width: float, height: float) -> tuple[list[_Section], float]:
    """Return the sections at the largest common font size that fits `height`, and the remaining height."""
    for size in generate_font_sizes(11.5, 9):
        sections = [_Section(key, diagrams, width, size) for key in SUMMARIES]
        if (remaining_height := height - sum(section.height for section in sections)) >= 0:
            return sections, remaining_height
    raise ValueError("the quick start does not fit on one page")
