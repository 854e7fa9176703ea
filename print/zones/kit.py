"""The complete two-player Zones set, as cards or as one PDF."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.game import ZONES
from attrition_tabletop.zones.sheet.print_run import PrintRun, assign_deck_colours, list_token_cards
from print.backs import back_face
from print.cards import paint_cards, render_cards_pdf
from print.components.book import paint_book, render_book_pdf
from print.options import BookOptions, CardOptions, get_paper_size
from print.pdf.document import Painter, render_pdf
from print.piece import Piece
from print.zones.backs import create_deck_back
from print.zones.booklet import create_zones_book
from print.zones.box import list_box_pages
from print.zones.extras import list_extra_pages
from print.zones.faces import create_card_face, create_zone_face

TITLE = "Zones"
_MAX_CARD_COUNT = 5_000


def create_zones_pieces(run: PrintRun, options: CardOptions) -> list[Piece]:
    """Return every copy of every card, ordered by deck, followed by the tokens and the three zone cards."""
    card_set, tokens = run.card_set, list_token_cards(run.card_set)
    if (card_count := sum(card.copies for card in (*card_set.cards, *tokens))) > _MAX_CARD_COUNT:
        raise InputError(f"{card_count:,} cards exceed the limit of {_MAX_CARD_COUNT:,} per run: use --deck")
    plain_back = back_face(options)
    backs = {
        card.deck: create_deck_back(card.deck, card.deck_colour, options)
        for card in {card.deck: card for card in card_set.cards}.values()
        if card.deck_colour and not run.has_plain_backs
    }
    deck_indexes = {deck.name: index for index, deck in enumerate(card_set.decks)}
    pieces = []
    for card in sorted(card_set.cards, key=lambda card: deck_indexes.get(card.deck, len(deck_indexes))):
        pieces += [Piece(create_card_face(card, options), backs.get(card.deck, plain_back))] * card.copies
    for number, token in enumerate(tokens, start=1):
        pieces += [Piece(create_card_face(token, options, f"token {number}-"), plain_back)] * token.copies
    return pieces + [
        Piece(create_zone_face(zone, options), plain_back) for zone in ZONES if not run.is_reprint
    ]


def render_zones_pdf(card_set: CardSet, options: CardOptions | None = None) -> bytes:
    """Render the whole game."""
    return render_print_run(PrintRun(assign_deck_colours(card_set)), options or CardOptions())


def is_cards_only(run: PrintRun, options: CardOptions) -> bool:
    return run.part == "cards" or (run.part == "all" and (run.is_reprint or not options.is_home_layout))


def render_print_run(run: PrintRun, options: CardOptions, book_options: BookOptions | None = None) -> bytes:
    """The whole game is the cards, the markers, the score track, the boxes and then the booklet."""
    if is_cards_only(run, options):
        return render_cards_pdf(create_zones_pieces(run, options), options, TITLE)
    is_duplex = options.layout == "duplex"
    book_options = book_options or BookOptions(
        options.paper, "fold" if is_duplex else "screen", options.flip, options.low_ink, options.sides
    )
    if run.part == "booklet":
        return render_book_pdf(create_zones_book(run.card_set, run.rules, book_options.low_ink), book_options)
    pages = list_extra_pages(run, options) if run.part != "box" else []
    pages += list_box_pages(run, options) if run.part != "extras" else []
    if run.part != "all":
        return render_pdf(TITLE, get_paper_size(options.paper), lambda canvas: _paint_pages(canvas, pages))

    def paint_cards_part(canvas: Canvas) -> None:
        paint_cards(canvas, create_zones_pieces(run, options), options, TITLE)

    def paint_extras_part(canvas: Canvas) -> None:
        # Each sheet has a blank back, so that it can be printed in one two-sided run with the rest.
        fronts: list[Painter | None] = [*pages]
        sides = {"both": [side for page in pages for side in (page, None)], "fronts": fronts}
        _paint_pages(canvas, sides.get(options.sides, [None] * len(pages)) if is_duplex else fronts)

    def paint_book_part(canvas: Canvas) -> None:
        paint_book(canvas, create_zones_book(run.card_set, run.rules, book_options.low_ink), book_options)

    def paint(canvas: Canvas) -> None:
        parts = [paint_cards_part, paint_extras_part, paint_book_part]
        for paint_part in reversed(parts) if options.sides == "reversed-backs" else parts:
            paint_part(canvas)

    return render_pdf(TITLE, get_paper_size(options.paper), paint, options.duplex_edge)


def _paint_pages(canvas: Canvas, pages: Sequence[Painter | None]) -> None:
    """None is a blank page."""
    for paint_page in pages:
        if paint_page:
            paint_page(canvas)
        canvas.showPage()
