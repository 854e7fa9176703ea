"""Text in scripts that the embedded fonts do not cover."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.colors import black

from attrition_tabletop.campaign import Campaign, Orders, WarResult
from attrition_tabletop.order_code import OrderCode
from companion_api.common.limits import MAX_NAME_LENGTH
from print.fonts import BOLD
from print.lettering import line
from print.orders import orders_pdf
from print.pdf.document import render_pdf
from print.pdf.shaping import shape_clusters, split_clusters
from print.report import _format_verdict, report_pdf
from tests.support.pdf_reading import (
    decode_qr_codes,
    extract_text,
    load_pages,
    measure_margin,
    render_darkness,
)

FAMILY_EMOJI = "👨\u200d👩\u200d👧"
UNASSIGNED_CHARACTER = "\u0378"


def create_campaign():
    campaign = Campaign(Orders())
    for _ in range(3):
        campaign = campaign.after(WarResult(5))
    return campaign


def create_report(red, black):
    return load_pages(report_pdf(create_campaign(), red, black))[0]


def shape_text(name, is_rtl=False):
    glyphs, _ = shape_clusters(split_clusters(name, BOLD, black), is_rtl)
    return [glyph.path for glyph in glyphs]


@pytest.mark.parametrize(
    "name", ["李小龙", "さくら", "민준", f"Ana 🧀{FAMILY_EMOJI}", "محمد", "שרה", "प्रिया", "สมชาย"]
)
def test_name_is_drawn_without_missing_glyphs_and_is_encoded(name):
    assert shape_text(UNASSIGNED_CHARACTER)[0] not in shape_text(name)
    for page in (create_report(name, "Ben"), load_pages(orders_pdf([OrderCode(red=name, black="Ben")]))[0]):
        assert decode_qr_codes(page) == [str(OrderCode(red=name, black="Ben"))]


def test_shaped_name_is_visible_and_searchable():
    (page,) = load_pages(
        render_pdf("Name", (200, 60), lambda canvas: line(canvas, "李小龙", 9, 15, BOLD, 40))
    )
    assert render_darkness(page).mean() > 0.05
    assert "Won by 李小龙, who earns" in extract_text(create_report("李小龙", "Ben"))


def test_right_to_left_words_are_reordered_around_latin_text_and_digits():
    expected = [path for character in "A 12 הרש" for path in shape_text(character)]
    assert shape_text("A שרה 12") == expected


def test_arabic_letters_are_joined_and_an_emoji_sequence_is_one_glyph():
    assert shape_text("م", True)[0] not in shape_text("محمد", True)
    assert len(shape_text(FAMILY_EMOJI)) == len(shape_text("🇨🇭")) == len(shape_text("👍🏽")) == 1


@pytest.mark.parametrize("character", ["龍", "🧀", "﷽", UNASSIGNED_CHARACTER])
def test_maximum_length_name_stays_within_the_margins(character):
    assert measure_margin(create_report(*[character * MAX_NAME_LENGTH] * 2)) >= 5


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.text(
        st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("ש ا1\u200d\u0301(<&"), max_size=40
    )
)
def test_report_accepts_any_name(name):
    assert "Won by" in extract_text(create_report(name, name[::-1]))


def test_latin_text_does_not_import_the_shaper():
    program = (
        "import sys; from attrition_tabletop.order_code import OrderCode; "
        "from print.orders import orders_pdf; orders_pdf([OrderCode(red='Zoë')]); "
        "assert 'print.pdf.shaping' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_right_to_left_name_keeps_its_brackets_inside_a_sentence():
    mark = "\N{RIGHT-TO-LEFT MARK}"
    assert f"{mark}שרה (2){mark}" in _format_verdict(create_campaign(), ("שרה (2)", "Ben"))
    assert shape_text(f"A {mark}שרה (2){mark},")[2:-1] == shape_text("שרה (2)", True)
