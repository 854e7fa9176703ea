"""The tables of an order sheet, either blank or filled in for a report.

Each function draws from x = 0, downwards from `top`. A returned float is the y coordinate of the bottom edge.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from itertools import accumulate

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.campaign import Campaign
from attrition_tabletop.card_art import get_suit_colour, read_suit_svg
from attrition_tabletop.core.cards import Card, Rank, Suit
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.hall_of_valor import RECORD_TITLES, ServiceRecord
from attrition_tabletop.palette import CREAM, GOLD, INK, NAVY, RED, RIND
from attrition_tabletop.war import War
from print.fonts import BOLD, DISPLAY, ITALIC
from print.lettering import draw_paragraph, line
from print.pdf.document import draw_box, draw_lines
from print.vector import draw_svg

ServiceRecords = Mapping[Card, ServiceRecord]

ENTRY_COLOUR = "#1d4f9c"
"""The colour of filled-in values."""
BONEYARDS_PER_ROW = 3
_CASUALTY_FILL = "#d5e0f0"
_SEATS = (("Red", RED), ("Black", INK))
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_MAX_RESERVE_BOX_COUNT = 7
_ROW_HEIGHT_PT = 9 * mm
_HALL_ROW_HEIGHT_PT = 6.6 * mm


_draw_entry = partial(line, font=BOLD, colour=ENTRY_COLOUR, align="centre")


def draw_heading(canvas: Canvas, top: float, width: float, title: str, hint: str = "") -> float:
    baseline = top - 7.5 * mm
    title_width = line(canvas, title, 0, baseline, DISPLAY, 13, NAVY)
    line(canvas, hint, width, baseline, ITALIC, 9, align="right", width=width - title_width - 5 * mm)
    draw_lines(canvas, [(0, baseline - 1.8 * mm, width, baseline - 1.8 * mm)], GOLD, 0.9)
    return baseline - 4 * mm


def draw_wars(
    canvas: Canvas, top: float, width: float, names: Sequence[str], opponents: list[str], campaign: Campaign
) -> float:
    """Draw the players and their reserves, then one row per War. `opponents` are the chapter's commanders."""
    label_width = 40 * mm
    seat_width = (width - label_width) / 2
    for seat, name in enumerate(names):
        _draw_player(canvas, label_width + seat * seat_width, top, seat_width, seat, name, campaign)
    if opponents and campaign.orders.limited_reserves:
        line(canvas, "solo: no limit", width - 1 * mm, top - 15.4 * mm, ITALIC, 8, align="right")
    top -= 19 * mm
    for column, title in enumerate(("Margin, + or −", "Running total") * 2):
        x = label_width + (column + 0.5) * seat_width / 2
        line(canvas, title, x, top - 3.6 * mm, BOLD, 8.5, align="centre")
    top -= 5.2 * mm
    scores = [
        [*zip(campaign.margins(seat), accumulate(campaign.margins(seat)), strict=True)] for seat in (0, 1)
    ]
    for war in range(campaign.rules.war_count):
        top -= _ROW_HEIGHT_PT
        line(canvas, f"War {_NUMERALS[war]}", 0, top + 3 * mm, DISPLAY, 12)
        if opponents:
            hint = f"solo: {opponents[war]}"
            line(canvas, hint, label_width - 2 * mm, top + 3 * mm, ITALIC, 8.5, align="right")
        cells = [number for seat in scores for number in seat[war]] if war < len(scores[0]) else []
        for column in range(4):
            x = label_width + column * seat_width / 2
            draw_box(canvas, x, top, seat_width / 2, _ROW_HEIGHT_PT, stroke=RIND)
            if cells:
                score = _format_signed(cells[column])
                _draw_entry(canvas, score, x + seat_width / 4, top + 2.8 * mm, size=15)
    top -= _ROW_HEIGHT_PT
    line(canvas, "Wars won", 0, top + 3 * mm, DISPLAY, 12)
    for seat in (0, 1):
        x = label_width + seat * seat_width
        draw_box(canvas, x, top, seat_width, _ROW_HEIGHT_PT, stroke=RIND)
        column_height = _ROW_HEIGHT_PT * (campaign.rules.war_count + 1)
        draw_box(canvas, x, top, seat_width, column_height, stroke=INK, line_width=1)
        if campaign.results:
            _draw_entry(canvas, str(campaign.count_wins(seat)), x + seat_width / 2, top + 2.8 * mm, size=15)
    return top


def _format_signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _draw_player(
    canvas: Canvas, x: float, top: float, width: float, seat: int, name: str, campaign: Campaign
) -> None:
    side, colour = _SEATS[seat]
    left, right = x + 2 * mm, x + width - 3 * mm
    start = left + 2 * mm + line(canvas, side, left, top - 7.6 * mm, DISPLAY, 12, colour)
    draw_lines(canvas, [(start, top - 8.6 * mm, right, top - 8.6 * mm)], RIND)
    _draw_player_name(canvas, name, start, top - 7.6 * mm, right - start)
    line(canvas, "Reserves", left, top - 15.6 * mm, BOLD, 9)
    reserves, reserve_count = campaign.reserves(seat), campaign.rules.reserve_count
    if reserves is None or not 0 < reserve_count <= _MAX_RESERVE_BOX_COUNT:
        text = "no limit" if reserves is None else f"{reserves} of {reserve_count} left"
        line(canvas, text, left + 16 * mm, top - 15.6 * mm, ITALIC, 9)
        return
    for index in range(reserve_count):
        corner = left + 16 * mm + index * 7.2 * mm, top - 17.4 * mm
        draw_box(canvas, *corner, 5.8 * mm, 5.8 * mm, stroke=colour, line_width=0.9, radius=1 * mm)
        if index < reserve_count - reserves:
            _draw_cross(canvas, *corner, 5.8 * mm, 5.8 * mm)


def _draw_player_name(canvas: Canvas, name: str, x: float, baseline: float, width: float) -> None:
    """Draw `name` on one line, or wrapped if it has more than 24 characters."""
    if len(name) <= 24:
        line(canvas, name, x, baseline, BOLD, 13, ENTRY_COLOUR, width=width)
    else:
        box = x, baseline + 8 * mm, width, 8.8 * mm
        draw_paragraph(canvas, escape(name), *box, 11, 1, colour=ENTRY_COLOUR, font=BOLD, valign="middle")


def draw_boneyards(canvas: Canvas, top: float, width: float, rules: Rules, wars: Sequence[War]) -> float:
    """Draw a grid of the deck's cards for each War, with the casualties of `wars` struck out."""
    gap, cell_height = 4 * mm, 6.4 * mm
    ranks = [rank for rank in reversed(Rank) if rank >= rules.lowest_rank]
    grid_width = (width - gap * (BONEYARDS_PER_ROW - 1)) / BONEYARDS_PER_ROW
    cell_width, grid_height = grid_width / (len(ranks) + 1), 4 * mm + len(Suit) * cell_height
    for index in range(rules.war_count):
        if index and index % BONEYARDS_PER_ROW == 0:
            top -= grid_height + gap
        left = index % BONEYARDS_PER_ROW * (grid_width + gap)
        war = wars[index] if index < len(wars) else None
        unknown_count = sum(war.unknown) if war else 0
        suffix = f", and {unknown_count} that nobody saw" if unknown_count else ""
        line(canvas, f"War {_NUMERALS[index]}{suffix}", left + cell_width, top - 2.6 * mm, BOLD, 8.5)
        for row, suit in enumerate(Suit):
            y = top - 4 * mm - (row + 1) * cell_height
            draw_svg(canvas, read_suit_svg(suit), left, y, cell_width - 0.6 * mm, cell_height)
            for column, rank in enumerate(ranks, 1):
                x = left + column * cell_width
                is_casualty = war is not None and Card.of(rank, suit) in war.dead
                fill, colour = _CASUALTY_FILL if is_casualty else None, get_suit_colour(suit)
                draw_box(canvas, x, y, cell_width, cell_height, fill=fill, stroke=RIND, line_width=0.35)
                line(canvas, rank.symbol, x + cell_width / 2, y + 2.2 * mm, BOLD, 8.5, colour, "centre")
                if is_casualty:
                    diagonal = x + 1, y + 1.5, x + cell_width - 1, y + cell_height - 1.5
                    draw_lines(canvas, [diagonal], ENTRY_COLOUR, 0.7)
    return top - grid_height


def draw_hall_of_valor(
    canvas: Canvas, top: float, bottom: float, width: float, records: ServiceRecords, low_ink: bool
) -> None:
    """Draw as many rows as fit between `top` and `bottom`, with the best records first."""
    titles, header_height = ["Card", *RECORD_TITLES.values(), "Fell most<br/>often to"], 8.6 * mm
    cell_width, row_count = width / len(titles), int((top - header_height - bottom) // _HALL_ROW_HEIGHT_PT)
    cell_height = (top - header_height - bottom) / row_count
    draw_box(canvas, 0, top - header_height, width, header_height, fill=None if low_ink else CREAM)
    for column, title in enumerate(titles):
        box = column * cell_width + 1, top, cell_width - 2, header_height
        draw_paragraph(canvas, title, *box, 8, 6, "centre", font=BOLD, valign="middle")
    ys = [top, *(top - header_height - row * cell_height for row in range(row_count + 1))]
    xs = [column * cell_width for column in range(len(titles) + 1)]
    draw_lines(canvas, [*((x, top, x, bottom) for x in xs), *((0, y, width, y) for y in ys)], RIND, 0.45)

    counts = {card: [getattr(record, field) for field in RECORD_TITLES] for card, record in records.items()}
    ranked_cards = sorted(
        (card for card in counts if any(counts[card])), key=lambda card: (-sum(counts[card]), card)
    )
    for card, y in zip(ranked_cards, ys[2:], strict=False):
        baseline = y + cell_height / 2 - 3.4
        _draw_card_name(canvas, card, cell_width / 2, baseline)
        for column, count in enumerate(counts[card], 1):
            _draw_entry(canvas, str(count or ""), (column + 0.5) * cell_width, baseline, size=12)
        if nemesis := records[card].nemesis:
            _draw_card_name(canvas, nemesis, width - cell_width / 2, baseline)


def _draw_card_name(canvas: Canvas, card: Card, x: float, baseline: float) -> None:
    line(canvas, card.rank.symbol, x, baseline, DISPLAY, 11, get_suit_colour(card.suit), "right")
    draw_svg(canvas, read_suit_svg(card.suit), x + 1, baseline - 1, 9.5, 9.5)


def _draw_cross(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    left, right, bottom, top = x + 1.4, x + width - 1.4, y + 1.8, y + height - 1.8
    draw_lines(canvas, [(left, bottom, right, top), (left, top, right, bottom)], ENTRY_COLOUR, 1)
