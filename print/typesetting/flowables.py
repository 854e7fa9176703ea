"""Converts Markdown to ReportLab flowables in the booklet's style."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.colors import Color
from reportlab.platypus import Flowable, Paragraph, Table, TableStyle

from attrition_tabletop.palette import CREAM, GOLD, INK, NAVY, RED, RIND, WHITE
from print.fonts import BOLD, DISPLAY, ITALIC, TEXT, validate_text
from print.lettering import create_paragraph, create_text_style, line, prevent_widow
from print.pdf.colours import parse_colour
from print.pdf.document import Painter, apply_transform, draw_box, draw_lines

BODY_SIZE_PT = 10.5
_INLINE_TAGS = {"strong": "b", "em": "i"}


@dataclass(frozen=True)
class Drawing:
    """Sized for `BODY_SIZE_PT` text. It scales with the font size, up to the column width."""

    width: float
    height: float
    paint: Painter


@dataclass(frozen=True)
class TypesettingOptions:
    column_width: float
    size: float = BODY_SIZE_PT
    low_ink: bool = False

    def create_paragraph(self, markup: str, font: str = TEXT, bullet: str | None = None) -> Paragraph:
        style = create_text_style(self.size, font)
        style.leading, style.spaceAfter = self.size * 1.27, self.size * 0.55
        if bullet:
            style.leftIndent = self.size * 1.4
            style.bulletFontName, style.bulletFontSize = DISPLAY, self.size
            style.bulletColor = Color(*parse_colour(RED))
        return create_paragraph(prevent_widow(markup), style, bullet)


class Heading(Flowable):
    """Level 1 starts a part. Level 2 starts a section, and is kept with the text that follows."""

    def __init__(self, text: str, level: int, options: TypesettingOptions) -> None:
        super().__init__()
        self.text, self.level, self.options = text, level, options
        self.size = options.size * (2.25 if level == 1 else 1.33)
        self.width, self.height = options.column_width, self.size * (1.95 if level == 1 else 1.3)
        self.spaceBefore = options.size * (3 if level == 1 else 1.05)

    def draw(self) -> None:
        canvas, is_part = self.canv, self.level == 1
        baseline = self.height - self.size * 0.8
        colour = RED if is_part else NAVY
        line(canvas, self.text, 0, baseline, DISPLAY, self.size, colour, width=self.width)
        if is_part:
            y = baseline - self.size * 0.48
            draw_lines(canvas, [(0, y, self.width, y)], GOLD, 1.6)
            draw_lines(canvas, [(0, y - 2.8, self.width, y - 2.8)], GOLD, 0.5)


class Figure(Flowable):
    """A drawing with text to its right (`is_inline`), or centred with a caption below."""

    def __init__(
        self, drawing: Drawing, paragraph: Paragraph | None, options: TypesettingOptions, *, is_inline: bool
    ) -> None:
        super().__init__()
        self.drawing, self.paragraph, self.is_inline = drawing, paragraph, is_inline
        max_width = options.column_width * (0.58 if is_inline else 1)
        self.scale = min(options.size / BODY_SIZE_PT, max_width / drawing.width)
        self.indent = drawing.width * self.scale + options.size if is_inline else 0
        self.text_height = paragraph.wrap(options.column_width - self.indent, 0)[1] if paragraph else 0
        self.width, height = options.column_width, drawing.height * self.scale
        self.height = max(height, self.text_height) if is_inline else height + self.text_height * 1.2
        self.spaceBefore, self.spaceAfter = options.size * 0.6, options.size * 0.6

    def draw(self) -> None:
        x = 0 if self.is_inline else (self.width - self.drawing.width * self.scale) / 2
        with apply_transform(self.canv, x, self.height - self.drawing.height * self.scale, scale=self.scale):
            self.drawing.paint(self.canv)
        if self.paragraph:
            y = (self.height - self.text_height) / 2 if self.is_inline else 0
            self.paragraph.drawOn(self.canv, self.indent, y)


class Callout(Flowable):
    def __init__(self, paragraph: Paragraph, options: TypesettingOptions) -> None:
        super().__init__()
        self.paragraph, self.padding, self.low_ink = paragraph, options.size * 0.8, options.low_ink
        self.width = options.column_width
        self.height = paragraph.wrap(self.width - 3 * self.padding, 0)[1] + 2 * self.padding
        self.spaceBefore, self.spaceAfter = options.size * 0.7, options.size * 0.9

    def draw(self) -> None:
        fill = None if self.low_ink else CREAM
        draw_box(self.canv, 0, 0, self.width, self.height, fill=fill, stroke=GOLD, radius=4)
        self.paragraph.drawOn(self.canv, 1.5 * self.padding, self.padding * 1.1)


def typeset_markdown(
    markdown: str, figures: Mapping[str, Drawing], options: TypesettingOptions
) -> list[Flowable]:
    """Convert `markdown`. An image that starts a paragraph is a key of `figures`, drawn beside the text."""
    nodes = _parse_markdown(markdown)
    return [flowable for node in nodes for flowable in _convert_block(node, figures, options)]


@lru_cache(maxsize=2)
def _parse_markdown(markdown: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)).children


def _convert_block(
    node: SyntaxTreeNode, figures: Mapping[str, Drawing], options: TypesettingOptions
) -> Iterator[Flowable]:
    match node.type:
        case "heading":
            text = "".join(child.content for child in node.walk() if child.type == "text")
            level = 1 if node.tag == "h1" else 2
            yield Heading(validate_text(text.replace("'", "’"), "a heading"), level, options)
        case "bullet_list" | "ordered_list":
            for number, item in enumerate(node.children, 1):
                bullet = "•" if node.tag == "ul" else str(number)
                entry = options.create_paragraph(_convert_inline(item), bullet=bullet)
                if item.next_sibling:
                    entry.style.spaceAfter = options.size * 0.25
                yield entry
        case "blockquote":
            yield Callout(options.create_paragraph(_convert_inline(node)), options)
        case "table":
            rows = [row.children for section in node.children for row in section.children]
            yield _create_table(rows, options)
        case "paragraph" if (image := _find_leading_image(node)) is not None:
            drawing, text = figures[str(image.attrs["src"])], _convert_inline(node).strip()
            if text:
                yield Figure(drawing, options.create_paragraph(text), options, is_inline=True)
            else:
                style = create_text_style(options.size * 0.9, ITALIC, align="centre")
                caption = Paragraph(escape(image.content), style) if image.content else None
                yield Figure(drawing, caption, options, is_inline=False)
        case _:
            yield options.create_paragraph(_convert_inline(node))


def _find_leading_image(paragraph: SyntaxTreeNode) -> SyntaxTreeNode | None:
    inline = paragraph.children[0].children
    return inline[0] if inline and inline[0].type == "image" else None


def _convert_inline(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            validate_text(node.content, "the booklet")
            return escape(node.content.replace("'", "’"), quote=False)
        case "code_inline":
            return f'<font name="{BOLD}" color="{NAVY}">{escape(node.content)}</font>'
        case "softbreak":
            return " "
        case "hardbreak":
            return "<br/>"
        case "image":
            return ""
    content = "".join(map(_convert_inline, node.children))
    if node.type == "link":
        return f'<a href="{escape(str(node.attrs["href"]))}" color="{NAVY}">{content}</a>'
    return f"<{tag}>{content}</{tag}>" if (tag := _INLINE_TAGS.get(node.type)) else content


def _create_table(rows: list[list[SyntaxTreeNode]], options: TypesettingOptions) -> Table:
    size, texts = options.size * 0.95, [[_convert_inline(cell) for cell in row] for row in rows]
    # A column's width grows sublinearly with the length of its longest cell.
    weights = [(max(map(len, column)) + 3) ** 0.7 for column in zip(*texts, strict=True)]
    header_style = create_text_style(size, BOLD, INK if options.low_ink else WHITE)
    styles = [header_style] + [create_text_style(size)] * (len(rows) - 1)
    cells = [[Paragraph(text, style) for text in row] for row, style in zip(texts, styles, strict=True)]
    style = TableStyle(
        [
            ("FONTNAME", (0, 0), (-1, -1), TEXT),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("TOPPADDING", (0, 0), (-1, -1), size * 0.2),
            ("BOTTOMPADDING", (0, 0), (-1, -1), size * 0.34),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, RIND),
        ]
    )
    if not options.low_ink:
        style.add("BACKGROUND", (0, 0), (-1, 0), NAVY)
        style.add("ROWBACKGROUNDS", (0, 1), (-1, -1), [None, CREAM])
    widths = [options.column_width * weight / sum(weights) for weight in weights]
    return Table(cells, widths, style=style, repeatRows=1, spaceBefore=size * 0.6, spaceAfter=size * 0.95)
