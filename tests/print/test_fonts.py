import pytest

from print.fonts import BLACK, BOLD, ITALIC, TEXT
from print.lettering import line
from print.pdf.document import render_pdf
from tests.support.pdf_reading import list_character_boxes, load_pages


@pytest.mark.parametrize("font", [TEXT, ITALIC, BOLD, BLACK])
def test_digits_are_lining_figures(font):
    (page,) = load_pages(
        render_pdf("Digits", (400, 100), lambda canvas: line(canvas, "o0123456789", 9, 30, font, 50))
    )
    x_height, *digits = (top - bottom for _, _, bottom, _, top in list_character_boxes(page))
    assert 1.15 * x_height < min(digits) <= max(digits) < 1.1 * min(digits)
