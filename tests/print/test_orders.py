"""Order sheets and their codes."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attrition_tabletop.campaign import CHAPTERS, Orders
from attrition_tabletop.errors import InputError
from attrition_tabletop.order_code import MAX_NAME_LENGTH, OrderCode, is_order_code
from print.orders import orders_pdf
from scanner.detection.qr_codes import read_qr_codes
from tests.support.pdf_reading import (
    decode_qr_codes,
    extract_text,
    get_page_size,
    load_pages,
    measure_margin,
    render_image,
)

MODIFIER_COMBINATIONS = [Orders(*flags) for flags in product([False, True], repeat=3)]
NAMES = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=MAX_NAME_LENGTH)


def render_sheet(code, paper="a4"):
    return load_pages(orders_pdf([code], paper))[0]


@given(st.sampled_from(MODIFIER_COMBINATIONS), NAMES, NAMES)
def test_order_code_round_trips(modifiers, red, black):
    code = OrderCode(None, modifiers, red, black)
    assert str(code).isascii()
    assert OrderCode.parse(str(code)) == code


def test_version_1_order_code_parses():
    assert OrderCode.parse("attrition:1:4:LFT:QW5h:QmVu") == OrderCode.for_chapter(4, "Ana", "Ben")


@pytest.mark.parametrize(
    ("code", "expected_message"),
    [
        ("WIFI:S:kitchen;;", "not from an order sheet"),
        ("attrition:2:anything", "later version"),
        ("attrition:1:5:::", "damaged"),
        ("attrition:1:1::Q:", "damaged"),
        ("attrition:1:1::_w==:", "damaged"),
        ("attrition:1:1:F::", "Chapter 1 is played with Classic"),
        ("attrition:1:1::AA==:", "not text"),
    ],
)
def test_invalid_order_code_reports_the_cause(code, expected_message):
    with pytest.raises(InputError, match=expected_message):
        OrderCode.parse(code)


@given(st.text() | st.text("1234:LFTQWh=_-").map("attrition:1:".__add__))
def test_arbitrary_text_parses_or_raises_a_one_line_error(content):
    try:
        OrderCode.parse(content)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert is_order_code(content)


def test_each_chapter_sheet_encodes_its_chapter(kit):
    for chapter, page in zip(CHAPTERS, load_pages(kit["orders.pdf"]), strict=True):
        assert chapter.title in extract_text(page)
        assert ("solo: no limit" in extract_text(page)) == chapter.orders.limited_reserves
        assert list(map(OrderCode.parse, decode_qr_codes(page))) == [OrderCode.for_chapter(chapter.number)]


@pytest.mark.parametrize("modifiers", MODIFIER_COMBINATIONS, ids=str)
def test_sheet_sections_depend_on_the_modifiers(modifiers):
    page = render_sheet(code := OrderCode(None, modifiers))
    content = extract_text(page)
    assert decode_qr_codes(page, 5) == [str(code)]
    assert all(part in content for part in ("Briefing", "War III", "Running total", "The Hall of Valor"))
    assert ("Strike out each casualty" in content) != modifiers.fog_of_war
    assert ("no limit" in content) != modifiers.limited_reserves
    assert ("more wins than losses" in content) != modifiers.total_war


@pytest.mark.parametrize(
    "name",
    [
        "Zoë Łukasiewicz-Nguyễn",
        "Αλέξανδρος Παπαδόπουλος",
        "Ґалина Їжакевич",
        '<b>A & B</b> <img src="x"/> (\\)',
        "Ш" * MAX_NAME_LENGTH,
        "Hubert Blaine Wolfeschlegelsteinhausenbergerdorff the Elder",
    ],
)
def test_name_fits_its_field_and_is_encoded(paper, name):
    page = render_sheet(code := OrderCode.for_chapter(2, name, name), paper)
    width, height = get_page_size(page)
    centre_x = 52 + (width - 64) / 2
    for left, right in ((52, centre_x), (centre_x, width - 12)):
        assert name.replace(" ", "") in extract_text(page, (left, 0, right, height)).replace(" ", "")
    assert decode_qr_codes(page) == [str(code)]
    assert measure_margin(page) >= 5


def test_scanner_decodes_the_sheets_qr_code():
    code = OrderCode.for_chapter(3, "Zoë", "Жанна")
    assert read_qr_codes(render_image(render_sheet(code), 5)) == [str(code)]


def test_combining_accent_is_composed():
    assert "Zoë" in extract_text(render_sheet(OrderCode(red="Zoe\N{COMBINING DIAERESIS}")))
