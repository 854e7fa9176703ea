"""The report of a finished Campaign: its order sheet with the results filled in."""

from collections.abc import Sequence
from functools import partial

from bidi.algorithm import get_base_level

from attrition_tabletop.campaign import Campaign
from attrition_tabletop.core.cards import Side
from attrition_tabletop.errors import InputError
from attrition_tabletop.glyphs import normalize_text
from attrition_tabletop.hall_of_valor import combine, service_records
from attrition_tabletop.order_code import OrderCode
from attrition_tabletop.war import War
from print.choices import Paper
from print.options import get_paper_size
from print.orders import Report, draw_order_sheet
from print.pdf.document import render_pdf


def report_pdf(
    campaign: Campaign,
    red: str = "",
    black: str = "",
    paper: Paper = "a4",
    *,
    wars: Sequence[War] = (),
    chapter: int | None = None,
) -> bytes:
    """`red` and `black` name seats 0 and 1; `wars` fills the Boneyard and Hall of Valor."""
    if not campaign.finished:
        raise InputError("a report requires all Wars of the Campaign to be finished")
    names = normalize_text(red), normalize_text(black)
    code = OrderCode(chapter, campaign.orders, *names)
    finished_wars = [war for war in wars if war.finished]
    records = combine(service_records(war, side) for war in finished_wars for side in Side)
    report = Report(campaign, _format_verdict(campaign, names), finished_wars, records)
    paint = partial(draw_order_sheet, code=code, paper=paper, low_ink=False, report=report)
    return render_pdf("Attrition Campaign report", get_paper_size(paper), paint)


def _format_verdict(campaign: Campaign, names: tuple[str, str]) -> str:
    seat = campaign.winner
    if seat is None:
        return "A draw."
    name = names[seat] or list(Side)[seat].label
    if get_base_level(name):
        # The marks keep a right-to-left name's leading and trailing punctuation with it.
        name = f"\N{RIGHT-TO-LEFT MARK}{name}\N{RIGHT-TO-LEFT MARK}"
    if campaign.solo and seat == 1:
        return f"Won by {name}."
    return f"Won by {name}, who earns {'two tokens' if campaign.tokens(seat) == 2 else 'one token'}."
