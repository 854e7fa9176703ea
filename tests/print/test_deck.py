"""The contents of the deck's cards."""

import cv2
import numpy as np
import pytest

from attrition_tabletop.card_art import BACKS, PIP_POSITIONS, get_suit_colour
from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.core.cards import DECK, Card, Suit
from attrition_tabletop.die_table import load_die_table
from print.components.commander_cards import format_roll_range
from print.deck import create_deck_pieces, deck_pdf
from print.options import CardOptions
from print.pdf.colours import parse_colour
from tests.support.pdf_reading import (
    extract_text,
    list_character_boxes,
    load_pages,
    render_darkness,
    render_image,
)


def render_shop_pages(only, **options):
    return load_pages(deck_pdf(CardOptions(layout="shop", **options), only))


def measure_rotational_asymmetry(page):
    """Return the fraction of pixels that change when the page is rotated by 180 degrees."""
    blurred = cv2.GaussianBlur(render_darkness(page, 10), (0, 0), 3)
    return (abs(blurred - blurred[::-1, ::-1]) > 0.25).mean()


def test_deck_has_52_playing_cards_then_20_auxiliary_cards():
    names = [piece.front.name for piece in create_deck_pieces(CardOptions())]
    assert names[:52] == [card.code for card in DECK]
    assert (names.count("red-army-reserve"), names.count("black-army-reserve")) == (5, 5)
    assert names.count("rules-turn") == 2
    assert names[-5:] == list(COMMANDERS)
    assert len(names) == 72


@pytest.mark.parametrize("only", ["QS,7H", "qs, 7h", "Q♠️ 7♥️", "QS;7H,", [Card("QS"), "7H"]])
def test_only_accepts_common_card_notations(only):
    assert [piece.front.name for piece in create_deck_pieces(CardOptions(), only)] == ["QS", "7H"]


def test_number_card_has_as_many_pips_as_its_rank():
    assert all(len(set(positions)) == rank for rank, positions in PIP_POSITIONS.items())
    ten = render_darkness(render_shop_pages(["10S"])[0], 6)[21 * 6 : 74 * 6, 19 * 6 : 51 * 6]
    areas = cv2.connectedComponentsWithStats((ten > 0.7).astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    assert (areas > 25 * 36).sum() == 10


def test_court_cards_are_rotationally_symmetric():
    for page in render_shop_pages([rank + suit for rank in "JQK" for suit in "HDCS"])[::2]:
        assert measure_rotational_asymmetry(page) == 0
    assert measure_rotational_asymmetry(render_shop_pages(["AS"])[0]) > 0.05


@pytest.mark.parametrize("style", ["colour", "low-ink"])
@pytest.mark.parametrize("back", BACKS)
def test_back_is_rotationally_symmetric_and_identical_on_every_card(back, style):
    _, first, _, second = render_shop_pages("2H AS", back=back, style=style)
    assert measure_rotational_asymmetry(first) == 0
    assert (render_image(first) == render_image(second)).all()


def test_sheet_of_backs_has_no_identifying_marks_or_text():
    first, second = load_pages(deck_pdf(only=DECK[:18]))[1::2]
    assert (render_image(first) == render_image(second)).all()
    assert extract_text(first) == ""
    assert cv2.connectedComponents((render_darkness(first) > 0.02).astype(np.uint8))[0] == 1 + 9


def test_low_ink_style_uses_under_half_the_ink():
    def measure_ink(style):
        sheets = load_pages(deck_pdf(CardOptions(style=style)))
        return sum((1 - render_image(page, 3) / np.float32(255)).mean() for page in sheets)

    assert measure_ink("low-ink") < measure_ink("colour") / 2


def test_low_ink_sides_are_distinguishable_in_monochrome():
    red, black = render_shop_pages("3H 3S", style="low-ink")[::2]
    centre = np.s_[45 * 6 : 50 * 6, 33 * 6 : 37 * 6]
    assert render_darkness(red, 6)[centre].mean() < 0.2 < 0.7 < render_darkness(black, 6)[centre].mean()
    assert "RED" in extract_text(red)
    assert "BLACK" in extract_text(black)


def test_four_colour_style_keeps_red_warm_and_black_cool():
    colours = {suit: parse_colour(get_suit_colour(suit, four_colour=True)) for suit in Suit}
    assert len(set(colours.values())) == 4
    assert all((red > blue) == (suit.side == "red") for suit, (red, _, blue) in colours.items())


def test_card_text_keeps_a_5_mm_margin():
    for page in render_shop_pages(None):
        for character, left, bottom, right, top in list_character_boxes(page):
            assert min(left, bottom, 69.5 - right, 94.9 - top) > 3 + 5, (character, extract_text(page))


@pytest.mark.parametrize("key", COMMANDERS)
def test_commander_card_shows_that_commanders_die_table(key):
    front, back = render_shop_pages([key])
    table = load_die_table(key)
    assert COMMANDERS[key].name in extract_text(front)
    for label, faces in zip(table.rows.bands.values(), table.faces, strict=True):
        assert "".join([label, *map(format_roll_range, faces)]) in extract_text(back).replace(" ", "")
