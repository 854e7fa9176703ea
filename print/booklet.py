"""The Attrition booklet: the rule text, with generated sections for the drills, chapters and commanders."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.campaign import CHAPTERS
from attrition_tabletop.card_art import picture_svg, read_cover_svg
from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.drills import DRILLS
from attrition_tabletop.notation import read_war
from attrition_tabletop.rulebook import load_parts
from attrition_tabletop.story import SETTING, chapter_orders, profile
from print.components.barcodes import draw_qr
from print.components.book import Book, render_book_pdf
from print.components.commander_cards import draw_portrait
from print.components.diagrams import DiagramRenderer
from print.components.setup_diagrams import create_components_diagram, create_table_diagram
from print.components.texts import BLURB, CREDIT, ORIGINAL_GAME_URL, TITLE
from print.options import BookOptions
from print.pdf.document import apply_transform
from print.typesetting.flowables import Drawing
from print.vector import draw_svg

Figures = dict[str, Drawing]


def booklet_pdf(options: BookOptions | None = None) -> bytes:
    options = options or BookOptions()
    return render_book_pdf(_create_book(options.low_ink, options.companion_link), options)


@lru_cache(maxsize=2)
def _create_book(low_ink: bool, companion_link: str) -> Book:
    diagrams = DiagramRenderer("low-ink" if low_ink else "colour")
    figures = {
        "components": create_components_diagram(diagrams),
        "table": create_table_diagram(diagrams),
        "armies": diagrams.create_armies(),
        "ranks": diagrams.create_ranks(),
        "backs": diagrams.create_backs(),
        "marks": diagrams.create_card("QS", 20 * mm),
        "mouse": _load_illustration("mouse-at-rest", 36 * mm, low_ink),
        "reserve": _load_illustration("reserve-red", 23 * mm, low_ink),
        "fog": _load_illustration("fog", 23 * mm, low_ink),
        "crumbs": _load_illustration("crumbs", 23 * mm, low_ink),
        "rescue": diagrams.create_turn(read_war("8D JS AH")),
        "battle": diagrams.create_turn(read_war("5H 5C KD 10S 3C QS")),
        "original": _create_qr_code(ORIGINAL_GAME_URL),
        "companion": _create_qr_code(companion_link),
    }
    markdown = "\n\n".join(f"# {part.title}\n\n{part.markdown}" for part in load_parts())
    for name, paragraphs in (
        ("setting", SETTING),
        ("companion-link", [f"![](companion) Here is one: `{companion_link}`"] if companion_link else []),
        ("drills", _format_drills(diagrams, figures)),
        ("chapters", _format_chapters()),
        ("commanders", _format_commanders(figures, low_ink)),
    ):
        markdown = markdown.replace(f"![]({name})", "\n\n".join(paragraphs))
    card_fan = diagrams.create_cover_fan(33 * mm, 11)
    blurb = f"{BLURB}\n\n{CREDIT}"
    return Book(TITLE, "Rules for the field", markdown, figures, read_cover_svg(), blurb, card_fan)


def _create_qr_code(url: str) -> Drawing:
    size = 32 * mm
    return Drawing(size, size, partial(draw_qr, text=url, x=0, y=0, size=size))


def _load_illustration(name: str, size: float, low_ink: bool) -> Drawing:
    return Drawing(size, size, lambda canvas: draw_svg(canvas, picture_svg(name), 0, 0, size, size, low_ink))


def _format_drills(diagrams: DiagramRenderer, figures: Figures) -> Iterator[str]:
    """Yield the drills' Markdown blocks, and add their diagrams to `figures`."""
    for number, drill in enumerate(DRILLS, 1):
        yield f"## Drill {number}: {drill.title}"
        yield f"*{drill.summary}*"
        for index, (caption, frames) in enumerate(groupby(drill.frames(), lambda frame: frame.caption)):
            figures[name := f"{drill.key}-{index}"] = diagrams.create_turn(list(frames)[-1].war)
            yield f"![]({name}) {caption}"


def _format_chapters() -> Iterator[str]:
    for chapter in CHAPTERS:
        opponents = ", ".join(COMMANDERS[key].short_name for key in chapter.commanders)
        yield f"## Chapter {chapter.numeral}: {chapter.title}"
        yield f"**{chapter.orders}.** *Against {opponents}.*"
        yield chapter_orders(chapter.number)


def _format_commanders(figures: Figures, low_ink: bool) -> Iterator[str]:
    """Yield the commanders' Markdown blocks, and add their portraits to `figures`."""
    size = 32 * mm

    def paint_portrait(key: str, canvas: Canvas) -> None:
        with apply_transform(canvas, 0, size * 0.05):
            draw_portrait(canvas, key, size, low_ink)

    for key, commander in COMMANDERS.items():
        figures[key], details = Drawing(size * 1.05, size * 1.05, partial(paint_portrait, key)), profile(key)
        yield f"## {commander.name}, {commander.title[0].lower()}{commander.title[1:]}"
        yield f"![]({key}) *“{details.motto}”*\\\n{details.summary}\\\n**Against him:** {details.advice}"
