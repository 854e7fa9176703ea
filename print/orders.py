"""Order sheets: a one-page score sheet for a Campaign, with a QR code that starts it in the companion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.campaign import CHAPTERS, MODIFIERS, Campaign
from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.core.cards import Card
from attrition_tabletop.core.rules import STANDARD_RULES
from attrition_tabletop.errors import InputError
from attrition_tabletop.glyphs import normalize_text
from attrition_tabletop.hall_of_valor import ServiceRecord
from attrition_tabletop.order_code import OrderCode
from attrition_tabletop.palette import CREAM, GOLD, NAVY, RIND
from attrition_tabletop.rules_text import describe_rules
from attrition_tabletop.story import chapter_orders, custom_briefing
from attrition_tabletop.war import War
from print.choices import Paper
from print.components.barcodes import draw_qr
from print.components.covers import draw_letterhead
from print.components.score_sheet import (
    BONEYARDS_PER_ROW,
    ENTRY_COLOUR,
    draw_boneyards,
    draw_hall_of_valor,
    draw_heading,
    draw_wars,
)
from print.components.texts import format_orders
from print.fonts import BOLD, DISPLAY, ITALIC
from print.lettering import draw_paragraph, line, prevent_widow
from print.options import get_paper_size
from print.pdf.document import apply_transform, draw_box, draw_lines, render_pdf

_MARGIN_PT = 12 * mm
_QR_SIZE_PT = 35 * mm
_VICTORY_RULE = (
    "The side with more wins than losses takes it. That earns a token, or two if its total is above zero."
)
_TOTAL_WAR_VICTORY_RULE = "The side whose last running total is above zero takes it. That earns two tokens."


@dataclass(frozen=True)
class Report:
    """The results that fill in an order sheet."""

    campaign: Campaign
    verdict: str
    wars: Sequence[War] = ()
    service_records: Mapping[Card, ServiceRecord] = field(default_factory=dict)


def orders_pdf(codes: Sequence[OrderCode] | None = None, paper: Paper = "a4", low_ink: bool = False) -> bytes:
    """Render one page for each of `codes`, which defaults to the four chapters."""
    sheets = [OrderCode.for_chapter(chapter.number) for chapter in CHAPTERS] if codes is None else codes
    if not sheets:
        raise InputError("there are no order sheets to print")

    def paint(canvas: Canvas) -> None:
        for code in sheets:
            draw_order_sheet(canvas, code, paper, low_ink)
            canvas.showPage()

    return render_pdf("Attrition order sheets", get_paper_size(paper), paint)


def draw_order_sheet(
    canvas: Canvas, code: OrderCode, paper: Paper, low_ink: bool, report: Report | None = None
) -> None:
    names = normalize_text(code.red), normalize_text(code.black)
    page_width, page_height = get_paper_size(paper)
    width, top = page_width - 2 * _MARGIN_PT, page_height - _MARGIN_PT
    chapter = CHAPTERS[code.chapter - 1] if code.chapter else None
    opponents = [COMMANDERS[key].short_name for key in chapter.commanders] if chapter and not report else []
    campaign = report.campaign if report else Campaign(code.modifiers)
    with apply_transform(canvas, _MARGIN_PT):
        _draw_header(canvas, top, width, code, low_ink, report)
        top = _draw_briefing(canvas, top - 32 * mm, width, code, low_ink, campaign)

        hint = "The margin is the winner’s cards left: plus for the winner, minus for the loser, 0 for a tie."
        top = draw_heading(
            canvas, top, width, "The War" if campaign.rules.war_count == 1 else "The Wars", hint
        )
        top = draw_wars(canvas, top, width, names, opponents, campaign)
        top = _draw_verdict(canvas, top, width, code, report)

    if campaign.rules.war_count > BONEYARDS_PER_ROW:
        canvas.showPage()
        top = page_height - _MARGIN_PT
    with apply_transform(canvas, _MARGIN_PT):
        # Fog of War hides casualties only until a War ends, so a report includes the Boneyard.
        has_boneyard = bool(report.wars) if report else not code.modifiers.fog_of_war
        if has_boneyard:
            hint = "" if report else "Strike out each casualty."
            top = draw_heading(canvas, top, width, "The Boneyard", hint)
            top = draw_boneyards(canvas, top, width, campaign.rules, report.wars if report else ())
        fog_hint = "Under Fog of War, fill this in only when a War has ended."
        hint = fog_hint if code.modifiers.fog_of_war else "A line for each card that distinguishes itself."
        top = draw_heading(canvas, top, width, "The Hall of Valor", "The best records." if report else hint)
        draw_hall_of_valor(canvas, top, _MARGIN_PT, width, report.service_records if report else {}, low_ink)


def _draw_header(
    canvas: Canvas, top: float, width: float, code: OrderCode, low_ink: bool, report: Report | None
) -> None:
    label, title = "Campaign report" if report else "Campaign orders", "A Campaign of your own"
    if code.chapter:
        chapter = CHAPTERS[code.chapter - 1]
        label, title = f"{label} · Chapter {chapter.numeral}", chapter.title
    draw_letterhead(canvas, top, width - _QR_SIZE_PT - 2 * mm, label, title, str(code.modifiers), low_ink)
    draw_qr(canvas, str(code), width - _QR_SIZE_PT + 3 * mm, top - _QR_SIZE_PT + 7.6 * mm, _QR_SIZE_PT)
    caption = "Scan for a rematch" if report else "Show this to the companion"
    if report and report.campaign.rules != STANDARD_RULES:
        # The code has no field for house rules.
        caption = "A rematch, by standard rules"
    x, y = width - _QR_SIZE_PT / 2 + 3 * mm, top - _QR_SIZE_PT + 5 * mm
    line(canvas, caption, x, y, ITALIC, 7.5, align="centre")


def _draw_briefing(
    canvas: Canvas, top: float, width: float, code: OrderCode, low_ink: bool, campaign: Campaign
) -> float:
    story = chapter_orders(code.chapter) if code.chapter else " ".join(custom_briefing().paragraphs)
    briefing = f"<b>Briefing.</b> {prevent_widow(escape(story))}"
    top -= draw_paragraph(canvas, briefing, 0, top, width, 22 * mm, 11.5) + 3 * mm
    texts = format_orders(campaign.rules, campaign.solo)
    orders = [texts[name] for name in MODIFIERS if getattr(code.modifiers, name)] or [texts["classic"]]
    if house_rules := "; ".join(describe_rules(campaign.rules)):
        orders.append(f"<b>House rules:</b> {house_rules}.")
    padding, left = 2.8 * mm, 23 * mm
    height = 2 * padding + len(orders) * 5 * mm
    draw_box(canvas, 0, top - height, width, height, fill=None if low_ink else CREAM, stroke=GOLD, radius=4)
    line(canvas, "Orders", 4 * mm, top - height / 2 - 4.3, DISPLAY, 13, NAVY)
    markup = "<br/>".join(orders)
    draw_paragraph(canvas, markup, left, top + 1, width - left - padding, height, 11, valign="middle")
    return top - height


def _draw_verdict(canvas: Canvas, top: float, width: float, code: OrderCode, report: Report | None) -> float:
    baseline, left = top - 8 * mm, 40 * mm
    line(canvas, "The Campaign", 0, baseline, DISPLAY, 12)
    draw_lines(canvas, [(left, baseline - 1.2 * mm, width, baseline - 1.2 * mm)], RIND)
    if report:
        x = left + 2 * mm
        line(canvas, report.verdict, x, baseline, BOLD, 13, ENTRY_COLOUR, width=width - x)
    else:
        rule = _TOTAL_WAR_VICTORY_RULE if code.modifiers.total_war else _VICTORY_RULE
        line(canvas, rule, left, baseline - 4.6 * mm, ITALIC, 8.5, width=width - left)
    return baseline - 4.6 * mm
