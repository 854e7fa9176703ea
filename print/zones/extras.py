"""One-sided sheets: the markers, a score track with an aid for each player, and the set's keywords."""

from collections.abc import Sequence
from functools import partial
from html import escape
from itertools import batched, product
from math import ceil

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.messages import format_count
from attrition_tabletop.palette import BLUE, CREAM, GOLD, GREEN, INK, OXBLOOD, RED, RIND, WHITE
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.sheet.print_run import PrintRun, list_keyword_definitions
from print.fonts import BLACK, DISPLAY, ITALIC
from print.lettering import draw_paragraph, line
from print.options import CardOptions, get_paper_size
from print.pdf.document import Painter, apply_transform, draw_box
from print.zones.colours import choose_text_colour

_CONTENT_WIDTH_PT, _CONTENT_HEIGHT_PT = 180 * mm, 250 * mm  # fits A4 and Letter
_MARKER_SIZE_PT = 20 * mm
_MARKER_COLUMN_COUNT = 9
_TRACK_HEIGHT_PT = 80 * mm
_AID_HEIGHT_PT = 140 * mm
_KEYWORDS_PER_PAGE = 24

type _Marker = tuple[str, str, str]  # its value, its caption and its colour


def list_extra_pages(run: PrintRun, options: CardOptions) -> list[Painter]:
    colours = [*dict.fromkeys(card.deck_colour for card in run.card_set.cards if card.deck_colour), BLUE, RED]
    player_colours = list(dict.fromkeys(colours))[:2]
    pages = [
        (
            "Markers",
            "Glue this sheet to card, and cut along the lines.",
            partial(_draw_markers, _list_markers(player_colours)),
        ),
        (
            "Score track and player aids",
            "Each player moves a score marker along the track.",
            partial(_draw_track_and_aids, run.rules),
        ),
    ]
    pages += [
        ("Keywords", "A card may give another number.", partial(_draw_keywords, definitions))
        for definitions in batched(list_keyword_definitions(run.card_set), _KEYWORDS_PER_PAGE, strict=False)
    ]
    return [
        partial(_paint_page, title, note, partial(draw, options.low_ink), options)
        for title, note, draw in pages
    ]


def _paint_page(title: str, note: str, draw: Painter, options: CardOptions, canvas: Canvas) -> None:
    width, height = get_paper_size(options.paper)
    canvas.setPageSize((width, height))
    with apply_transform(
        canvas, (width - _CONTENT_WIDTH_PT) / 2, (height + _CONTENT_HEIGHT_PT) / 2 - 14 * mm
    ):
        line(canvas, title, 0, 6 * mm, DISPLAY, 18, INK)
        line(canvas, note, _CONTENT_WIDTH_PT, 6 * mm, ITALIC, 10, INK, "right")
        draw(canvas)


def _list_markers(player_colours: list[str]) -> list[_Marker]:
    counts: list[tuple[_Marker, int]] = [
        (("1", "DAMAGE", OXBLOOD), 27),
        (("2", "DAMAGE", OXBLOOD), 9),
        (("3", "DAMAGE", OXBLOOD), 9),
        (("5", "DAMAGE", OXBLOOD), 9),
        (("+1", "ATTACK", RIND), 9),
        (("+1", "HEALTH", GREEN), 9),
        (("−1", "ATTACK", INK), 4),
        (("−1", "HEALTH", INK), 4),
        (("1st", "STARTS", GOLD), 1),
    ]
    for numeral, colour in zip(("I", "II"), player_colours, strict=True):
        counts += [((numeral, "CONTROL", colour), 3), ((numeral, "SCORE", colour), 1)]
    return [marker for marker, count in counts for _ in range(count)]


def _draw_markers(markers: list[_Marker], low_ink: bool, canvas: Canvas) -> None:
    size = _MARKER_SIZE_PT
    for index, (value, caption, colour) in enumerate(markers):
        row, column = divmod(index, _MARKER_COLUMN_COUNT)
        text_colour = INK if low_ink else choose_text_colour(colour)
        with apply_transform(canvas, column * size, -(row + 1) * size):
            draw_box(canvas, 0, 0, size, size, stroke=INK, line_width=0.3)
            fill, inset = None if low_ink else colour, 1.2 * mm
            draw_box(
                canvas,
                inset,
                inset,
                size - 2 * inset,
                size - 2 * inset,
                fill=fill,
                stroke=GOLD,
                radius=3 * mm,
            )
            line(canvas, value, size / 2, 8 * mm, DISPLAY, 24, text_colour, "centre")
            line(canvas, caption, size / 2, 3.8 * mm, BLACK, 6.5, text_colour, "centre", tracking=0.6)


def _draw_track_and_aids(rules: HouseRules, low_ink: bool, canvas: Canvas) -> None:
    _draw_score_track(canvas, rules.points_to_win, low_ink)
    width, top = _CONTENT_WIDTH_PT / 2, -_TRACK_HEIGHT_PT - 8 * mm
    for left in (0, width):
        draw_box(
            canvas,
            left,
            top - _AID_HEIGHT_PT,
            width,
            _AID_HEIGHT_PT,
            fill=None if low_ink else CREAM,
            stroke=INK,
            line_width=0.3,
        )
        draw_paragraph(
            canvas,
            _format_aid(rules),
            left + 6 * mm,
            top - 6 * mm,
            width - 12 * mm,
            _AID_HEIGHT_PT - 12 * mm,
            11,
        )


def _draw_keywords(definitions: Sequence[tuple[str, str]], low_ink: bool, canvas: Canvas) -> None:
    markup = "<br/><br/>".join(f"<b>{escape(label)}.</b> {escape(text)}" for label, text in definitions)
    draw_paragraph(canvas, markup, 0, 0, _CONTENT_WIDTH_PT, _CONTENT_HEIGHT_PT - 20 * mm, 12, min_size=4)


def _draw_score_track(canvas: Canvas, points_to_win: int, low_ink: bool) -> None:
    """Draw the largest cells that fit, each tall enough for both players' markers if there is room."""
    cell_count = points_to_win + 1
    row_count = next(rows for rows in range(1, 10) if ceil(cell_count / rows) <= 8 * rows)
    column_count = ceil(cell_count / row_count)
    width, height = _CONTENT_WIDTH_PT / column_count, min(_TRACK_HEIGHT_PT / row_count, 60 * mm)
    for points, (row, column) in zip(
        range(cell_count), product(range(row_count), range(column_count)), strict=False
    ):
        fill = WHITE if low_ink else GOLD if points == points_to_win else CREAM
        left, bottom, size = column * width, -(row + 1) * height, min(30, 0.7 * width)
        draw_box(canvas, left, bottom, width, height, fill=fill, stroke=INK, line_width=0.8)
        line(
            canvas, str(points), left + width / 2, bottom + height - 1.2 * size, DISPLAY, size, INK, "centre"
        )
        if points == points_to_win:
            line(canvas, "WINS", left + width / 2, bottom + 2 * mm, BLACK, size / 3, INK, "centre")


def _format_aid(rules: HouseRules) -> str:
    return "<br/>".join(
        (
            "<b>YOUR TURN</b>",
            f"<b>1. Score</b> {format_count(rules.points_for_two_zones, 'point')} for two zones, or "
            f"{rules.points_for_three_zones} for all three. The first to {rules.points_to_win} wins.",
            "<b>2. Ready</b> all of your cards.",
            "<b>3. Draw</b> a card, except on the game's first turn.",
            "<b>4. Main,</b> in any order:",
            "• Once, put a card face down into your supply.",
            "• Play a card: exhaust supply equal to its cost. A unit enters staging exhausted.",
            "• Exhaust an item to use it.",
            "• Exhaust a unit to attack a zone. It takes an empty one.",
            "<b>5. End.</b> Damage and this turn's bonuses clear.",
            "",
            "<b>COMBAT</b>",
            "<b>1.</b> On Attack, then On Defend abilities.",
            "<b>2.</b> The defender may play counters.",
            "<b>3.</b> A ready defender may exhaust to retaliate.",
            "<b>4.</b> Damage is dealt at the same time. A unit dies at 0 health.",
            "<b>5.</b> A surviving attacker takes the zone if the defender is gone. Otherwise it goes back.",
        )
    )
