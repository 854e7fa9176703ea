"""Commander cards: a portrait, and a die table for solo play without a device."""

from functools import partial
from html import escape

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.commanders import Commander
from attrition_tabletop.die_table import DIE_FACE_COUNT, DieTable, load_die_table
from attrition_tabletop.palette import CHEESE, CREAM, GOLD, INK, NAVY, RIND, WHITE
from attrition_tabletop.portraits import crest_svg, portrait_svg
from attrition_tabletop.story import profile
from print.components.auxiliary_cards import (
    MARGIN_PT,
    TEXT_WIDTH_PT,
    draw_centred_line,
    draw_frame,
    draw_title,
)
from print.components.covers import CoverTheme
from print.fonts import BOLD, DISPLAY, ITALIC, TEXT
from print.lettering import draw_paragraph, line, prevent_widow
from print.options import CardOptions
from print.pdf.document import apply_transform, clip_to_box, draw_box
from print.piece import CARD_WIDTH, Face, Piece, keep_proportions
from print.vector import draw_svg

_draw_italic = partial(draw_paragraph, min_size=7, align="centre", font=ITALIC, valign="middle")


def create_commander_card(commander: Commander, options: CardOptions) -> Piece:
    return Piece(
        Face(commander.key, partial(_paint_portrait_side, commander, options)),
        Face(f"{commander.key}-table", partial(_paint_table_side, commander, options)),
    )


def draw_portrait(canvas: Canvas, key: str, size: float, low_ink: bool) -> None:
    """Draw the portrait in a `size` square at the origin, with the crest over its lower right corner."""
    with apply_transform(canvas):
        clip_to_box(canvas, 0, 0, size, size, size / 24)
        draw_svg(canvas, portrait_svg(key), 0, 0, size, size, low_ink)
    draw_box(canvas, 0, 0, size, size, stroke=INK if low_ink else GOLD, line_width=1.1, radius=size / 24)
    draw_svg(canvas, crest_svg(key), size * 0.77, -size * 0.05, size * 0.28, size * 0.336, low_ink)


def _paint_portrait_side(commander: Commander, options: CardOptions, canvas: Canvas) -> None:
    theme, size = CoverTheme(options.low_ink), 45 * mm
    draw_frame(canvas, options, NAVY)
    draw_centred_line(canvas, commander.title.upper(), 78.2 * mm, BOLD, 8, theme.accent, 1.3)
    with (
        apply_transform(canvas, (CARD_WIDTH - size) / 2, 30.5 * mm),
        keep_proportions(canvas, options.width_ratio, size / 2),
    ):
        draw_portrait(canvas, commander.key, size, options.low_ink)
    draw_centred_line(canvas, commander.name, 23.2 * mm, DISPLAY, 14, theme.text)
    draw_centred_line(canvas, commander.origin, 18.2 * mm, TEXT, 8.5, theme.accent)
    motto = f"“{escape(profile(commander.key).motto)}”"
    _draw_italic(canvas, motto, MARGIN_PT, 16.4 * mm, TEXT_WIDTH_PT, 10 * mm, 9, colour=theme.text)


def _paint_table_side(commander: Commander, options: CardOptions, canvas: Canvas) -> None:
    draw_frame(canvas, options, CREAM)
    draw_title(canvas, commander.short_name)
    habit = prevent_widow(escape(commander.habit))
    _draw_italic(canvas, habit, MARGIN_PT, 73.4 * mm, TEXT_WIDTH_PT, 8 * mm, 8.5)
    table = load_die_table(commander.key)
    _draw_table(canvas, table, 65 * mm, 31 * mm, options.low_ink)
    instructions = (
        "When he loses a Clash and may challenge, <b>roll a die</b>: he does so on the roll shown. "
        f"His reserves never run out. {table.rows.note}"
        "<br/><b>In a Battle</b> he picks your left card on 1–2, the middle on 3–4, the right on 5–6."
    )
    box = MARGIN_PT, 32.4 * mm, TEXT_WIDTH_PT, 25.6 * mm
    draw_paragraph(canvas, instructions, *box, 8.2, 7, valign="middle")


def _draw_table(canvas: Canvas, table: DieTable, top: float, height: float, low_ink: bool) -> None:
    label_width, header_height, (rows, columns, cells) = 11.5 * mm, 8 * mm, table
    left, width = MARGIN_PT + label_width, TEXT_WIDTH_PT - label_width
    cell_width, cell_height = width / len(columns.bands), (height - header_height) / len(rows.bands)
    centre_x = left + width / 2
    line(canvas, columns.heading.upper(), centre_x, top - 2.6 * mm, BOLD, 7, RIND, "centre", width, 0.8)
    with apply_transform(canvas, MARGIN_PT + 1.9 * mm, top - (height + header_height) / 2, 90):
        line(canvas, rows.heading.upper(), 0, 0, BOLD, 7, RIND, "centre", height - header_height, 0.8)
    for column, label in enumerate(columns.bands.values()):
        line(canvas, label, left + (column + 0.5) * cell_width, top - 6.6 * mm, BOLD, 9, align="centre")
    for row, label in enumerate(rows.bands.values()):
        y = top - header_height - (row + 1) * cell_height
        baseline = y + cell_height / 2 - 2.9
        line(canvas, label, left - 1 * mm, baseline, BOLD, 9, align="right", width=7.8 * mm)
        for column, face_count in enumerate(cells[row]):
            x, font = left + column * cell_width, ITALIC if face_count in (0, DIE_FACE_COUNT) else BOLD
            fill, roll = CHEESE if face_count and not low_ink else WHITE, format_roll_range(face_count)
            draw_box(canvas, x, y, cell_width, cell_height, fill=fill, stroke=RIND)
            line(canvas, roll, x + cell_width / 2, baseline, font, 9.5, INK, "centre", cell_width - 5)


def format_roll_range(face_count: int | None) -> str:
    """Format the die rolls on which the commander challenges. None is an impossible pair of cards."""
    return {None: "", 0: "never", 1: "1", DIE_FACE_COUNT: "always"}.get(face_count, f"1–{face_count}")
