"""A tournament's documents: pairing slips, the bracket and standings."""

from functools import partial

from attrition_tabletop.tournament_documents import Bracket, PairingSlips, Ranking, TournamentDocument
from print.choices import Paper
from print.options import get_paper_size
from print.pdf.document import render_pdf
from print.tournament.bracket import draw_bracket
from print.tournament.ranking import draw_ranking
from print.tournament.slips import draw_slips


def render_tournament_pdf(document: TournamentDocument, paper: Paper = "a4") -> bytes:
    width, height = page_size = get_paper_size(paper)
    match document:
        case PairingSlips():
            paint = partial(draw_slips, document=document, page_size=page_size)
        case Bracket():
            page_size = height, width
            paint = partial(draw_bracket, document=document, page_size=page_size)
        case Ranking():
            paint = partial(draw_ranking, document=document, page_size=page_size)
    return render_pdf(document.title, page_size, paint)
