"""Renders Zones cards and simulates photos of them."""

import numpy as np

from attrition_tabletop.zones.sheet.print_run import PrintRun, assign_deck_colours
from print.cards import render_cards_pdf
from print.options import CardOptions
from print.zones.kit import create_zones_pieces
from tests.support.pdf_reading import extract_text, load_pages, render_image
from tests.support.print_simulation import PIXELS_PER_MM, simulate_cutting, simulate_photo, simulate_printing


def extract_page_texts(pdf):
    return [extract_text(page) for page in load_pages(pdf)]


def render_fronts(card_set, style="colour"):
    """Return an image of each distinct card, including its bleed."""
    options = CardOptions(layout="shop", style=style)
    pieces = {
        piece.front.name: piece
        for piece in create_zones_pieces(PrintRun(assign_deck_colours(card_set), is_reprint=True), options)
    }
    return [
        render_image(page, PIXELS_PER_MM)
        for page in load_pages(render_cards_pdf(list(pieces.values()), options, "Test"))[::2]
    ]


def photograph_card(front, seed=0):
    random = np.random.default_rng(seed)
    return simulate_photo([simulate_cutting(simulate_printing(front, random), random)], random)
