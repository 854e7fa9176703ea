"""Renders a booklet in any edition: in reading order, imposed for folding, or in large print."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.card_art import read_emblem_svg
from attrition_tabletop.palette import GOLD, RED, RIND
from print.components.covers import CoverTheme, draw_back_cover, draw_front_cover
from print.fonts import BOLD, DISPLAY, ITALIC
from print.layout.imposition import count_padding_pages, impose_pages, select_sides
from print.lettering import Align, line
from print.options import BookOptions, get_paper_size
from print.pdf.document import Painter, apply_transform, draw_lines, render_pdf
from print.typesetting.contents import draw_contents, get_bookmark_name
from print.typesetting.flowables import BODY_SIZE_PT, Drawing, Heading, TypesettingOptions, typeset_markdown
from print.typesetting.pagination import Page, paginate_flowables
from print.vector import draw_svg

_LARGE_SIZE_PT = 18
_FIRST_BODY_PAGE = 3
"""The cover and the table of contents precede it."""
_COVER_MARGIN_PT = 7 * mm


@dataclass(frozen=True, eq=False)
class Book:
    title: str
    subtitle: str
    markdown: str
    figures: Mapping[str, Drawing]
    cover: str
    """The cover illustration, as SVG."""
    blurb: str
    """The text of the back cover."""
    cover_drawing: Drawing | None = None
    """Drawn below the cover illustration instead of the emblem."""


def render_book_pdf(book: Book, options: BookOptions) -> bytes:
    title = f"{book.title}: {book.subtitle}"
    paint = partial(paint_book, book=book, options=options)
    return render_pdf(title, get_paper_size(options.paper), paint, options.duplex_edge)


def paint_book(canvas: Canvas, book: Book, options: BookOptions) -> None:
    """Append the book's pages to the document."""
    width, height = get_paper_size(options.paper)
    page_size = (width, height) if options.edition == "large" else (height / 2, width)
    renderer = _BookRenderer(book, options, page_size)
    if options.edition == "fold":
        canvas.setPageSize((height, width))
        renderer.paint_imposed(canvas)
    else:
        canvas.setPageSize(page_size)
        renderer.paint_in_reading_order(canvas)


@lru_cache(maxsize=2)
def _paginate_book(book: Book, typesetting: TypesettingOptions, height: float) -> list[Page]:
    """Cached, because the `screen` and `fold` editions have the same pages."""
    flowables = typeset_markdown(book.markdown, book.figures, typesetting)
    return paginate_flowables(flowables, typesetting.column_width, height)


class _BookRenderer:
    """Draws a book on pages of one size."""

    def __init__(self, book: Book, options: BookOptions, page_size: tuple[float, float]) -> None:
        self.book, self.options, (self.width, self.height) = book, options, page_size
        size = _LARGE_SIZE_PT if options.edition == "large" else BODY_SIZE_PT
        self.margin = self.width * 0.094
        self.top, self.bottom = self.height - self.margin, self.margin + size * 0.6
        self.typesetting = TypesettingOptions(self.width - 2 * self.margin, size, options.low_ink)
        pages = _paginate_book(book, self.typesetting, self.top - self.bottom)
        self.pages = dict(enumerate(pages, _FIRST_BODY_PAGE))
        self.headings = [
            (number, heading) for number, page in self.pages.items() for heading in page.headings
        ]
        self.theme = CoverTheme(options.low_ink)
        self.cover_size = self.width - 2 * _COVER_MARGIN_PT, self.height - 2 * _COVER_MARGIN_PT

    def paint_in_reading_order(self, canvas: Canvas) -> None:
        outline = [(1, 1, "Cover"), (2, 1, "Contents")]
        outline += [(number, heading.level, heading.text) for number, heading in self.headings]
        for number, paint in enumerate(self._list_page_painters(), 1):
            paint(canvas)
            canvas.bookmarkPage(get_bookmark_name(number))
            for index, (_, level, text) in enumerate(entry for entry in outline if entry[0] == number):
                canvas.bookmarkPage(key := f"page{number}.{index}")
                canvas.addOutlineEntry(text, key, level - 1, closed=True)
            canvas.showPage()
        canvas.showOutline()

    def paint_imposed(self, canvas: Canvas) -> None:
        painters = self._list_page_painters(is_padded=True)
        spreads = impose_pages(len(painters))
        for spread in select_sides(spreads, self.options.sides):
            # The sheets are landscape, so a long-edge flip rotates the reverse side by 180 degrees.
            if spread.is_inside and self.options.flip == "long":
                canvas.translate(2 * self.width, self.height)
                canvas.rotate(180)
            for number, x in ((spread.left, spread.creep), (spread.right, self.width - spread.creep)):
                with apply_transform(canvas, x, 0):
                    painters[number - 1](canvas)
            if spread.is_inside:
                with apply_transform(canvas, self.width, 8 * mm, 90):
                    line(canvas, f"sheet {spread.sheet_index + 1}", 0, -1.5, ITALIC, 6, RIND)
            if spread in (spreads[0], spreads[-1]):
                ys = [self.height * fraction for fraction in (0.25, 0.75)]
                staple_marks = [(self.width, y - 6 * mm, self.width, y + 6 * mm) for y in ys]
                draw_lines(canvas, staple_marks, RIND, 0.6)
            canvas.showPage()

    def _list_page_painters(self, *, is_padded: bool = False) -> list[Painter]:
        """Return one painter per page, covers included. `is_padded` fills the last sheet."""
        page_count = len(self.pages) + _FIRST_BODY_PAGE
        padded_count = page_count + (count_padding_pages(page_count) if is_padded else 0)
        return [
            self._draw_front_cover,
            self._draw_contents,
            *(partial(self._draw_body_page, number) for number in self.pages),
            *(partial(self._draw_notes_page, number) for number in range(page_count, padded_count)),
            partial(self._draw_back_cover, padded_count // 4 if is_padded else 0),
        ]

    def _draw_front_cover(self, canvas: Canvas) -> None:
        book, size = self.book, self.cover_size
        with apply_transform(canvas, _COVER_MARGIN_PT, _COVER_MARGIN_PT):
            draw_front_cover(
                canvas, size, book.title, book.subtitle, book.cover, self.theme, book.cover_drawing
            )

    def _draw_back_cover(self, sheet_count: int, canvas: Canvas) -> None:
        binding = (
            f"<b>To bind this booklet,</b> print its {sheet_count} sheets at actual size on both sides, "
            f"flipped on the {self.options.flip} edge. Stack them in order, with this side facing the table "
            "and the highest sheet number on top. Fold the stack in half, and staple through the two marks."
        )
        footnote = binding if sheet_count else ""
        with apply_transform(canvas, _COVER_MARGIN_PT, _COVER_MARGIN_PT):
            draw_back_cover(canvas, self.cover_size, self.book.title, self.book.blurb, self.theme, footnote)

    def _draw_contents(self, canvas: Canvas) -> None:
        top, has_links = self._draw_title(canvas, "Contents"), self.options.edition != "fold"
        with apply_transform(canvas, self.margin, top):
            draw_contents(canvas, self.headings, self.typesetting, top - self.bottom, has_links=has_links)
        self._draw_footer(canvas, 2, "Contents")

    def _draw_body_page(self, number: int, canvas: Canvas) -> None:
        page, next_page = self.pages[number], self.pages.get(number + 1)
        for flowable, offset in page.content:
            flowable.drawOn(canvas, self.margin, self.top - offset)
        is_end_of_part = next_page is None or next_page.part_title != page.part_title
        remaining_height, ornament_size = self.top - page.used_height - self.bottom, 1.5 * self.margin
        if is_end_of_part and remaining_height > 2.2 * ornament_size:
            self._draw_tailpiece(canvas, self.bottom + remaining_height / 2, ornament_size)
        self._draw_footer(canvas, number, page.part_title)

    def _draw_tailpiece(self, canvas: Canvas, y: float, size: float) -> None:
        centre_x = self.width / 2
        lines = [(centre_x + sign * size * 0.7, y, centre_x + sign * size * 1.9, y) for sign in (-1, 1)]
        draw_lines(canvas, lines, GOLD, 0.8)
        draw_svg(canvas, read_emblem_svg(), 0, y - size / 2, self.width, size, self.options.low_ink)

    def _draw_notes_page(self, number: int, canvas: Canvas) -> None:
        top, spacing = self._draw_title(canvas, "Notes from the field"), 8 * mm
        ys = [top - spacing * row for row in range(1, int((top - self.bottom) // spacing) + 1)]
        draw_lines(canvas, [(self.margin, y, self.width - self.margin, y) for y in ys], GOLD, 0.3)
        self._draw_footer(canvas, number, "Notes")

    def _draw_title(self, canvas: Canvas, text: str) -> float:
        heading = Heading(text, 1, self.typesetting)
        heading.drawOn(canvas, self.margin, self.top - heading.height)
        return float(self.top - heading.height)

    def _draw_footer(self, canvas: Canvas, number: int, part_title: str) -> None:
        """Draw the page number at the outer margin, with `part_title` next to it."""
        size, y = self.typesetting.size, self.margin * 0.66
        x, direction = (self.width - self.margin, -1) if number % 2 else (self.margin, 1)
        align: Align = "right" if number % 2 else "left"
        line(canvas, str(number), x, y, DISPLAY, size, RED, align)
        x, max_width = x + direction * size * 2, self.typesetting.column_width / 2
        line(canvas, part_title.upper(), x, y, BOLD, size * 0.68, RIND, align, max_width, 1.2)
