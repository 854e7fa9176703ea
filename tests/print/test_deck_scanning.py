"""Scans the rendered deck with the project's scanner."""

import numpy as np
import pytest

from attrition_tabletop.core.cards import DECK
from print.deck import deck_pdf
from print.options import CardOptions
from scanner import scan
from tests.support.pdf_reading import load_pages, render_image
from tests.support.print_simulation import PIXELS_PER_MM, simulate_cutting, simulate_photo, simulate_printing


def scan_cards(source):
    return sorted(sighting.card for sighting in scan(source).cards)


def test_rendered_deck_scans_as_exactly_52_cards(kit, paper):
    sheets, pixels_per_mm = load_pages(kit["deck.pdf"]), {"a4": 150, "letter": 100}[paper] / 25.4
    fronts = [scan_cards(render_image(page, pixels_per_mm)) for page in sheets[::2]]
    assert fronts == [list(DECK[start : start + 9]) for start in range(0, 72, 9)]
    # The first five sheets have the same backs.
    assert not any(scan_cards(render_image(page, pixels_per_mm)) for page in sheets[9::2])


@pytest.mark.parametrize("layout", ["fronts", "fold"])
def test_reprint_sheet_scans_completely(layout):
    sheet = load_pages(deck_pdf(CardOptions(layout=layout, bleed=3), "6H 9H QS AS"))[0]
    assert [card.code for card in scan_cards(render_image(sheet, 6))] == ["6H", "9H", "QS", "AS"]


@pytest.fixture(
    scope="module",
    params=[
        ("colour", "poker", False),
        ("four-colour", "poker", False),
        ("jumbo", "bridge", False),
        ("low-ink", "poker", False),
        ("low-ink", "poker", True),
        ("colour", "poker", True),
    ],
    ids=lambda param: f"{param[0]}-{param[1]}" + "-monochrome" * param[2],
)
def cut_cards(request):
    """The 52 playing cards after simulated printing and a cutting error of 1.5 mm."""
    (style, size, is_monochrome), random = request.param, np.random.default_rng(1)
    fronts = load_pages(deck_pdf(CardOptions(layout="shop", style=style, size=size), DECK))[::2]
    return [
        simulate_cutting(simulate_printing(render_image(page, PIXELS_PER_MM), random, is_monochrome), random)
        for page in fronts
    ]


def test_each_printed_card_scans_from_its_own_photo(cut_cards):
    random = np.random.default_rng(2)
    assert [scan_cards(simulate_photo([card], random)) for card in cut_cards] == [[card] for card in DECK]


def test_each_printed_card_scans_from_a_photo_of_nine(cut_cards):
    random = np.random.default_rng(3)
    for start in range(0, 52, 9):
        photo = simulate_photo(cut_cards[start : start + 9], random, column_count=3, pixels_per_mm=3.2)
        assert scan_cards(photo) == list(DECK[start : start + 9])
