import pytest

from attrition_tabletop.card_art import read_cover_svg
from print.components.book import Book, render_book_pdf
from print.layout.imposition import CREEP_PT, count_padding_pages
from print.options import BookOptions
from tests.support.pdf_reading import (
    MM_PER_POINT,
    extract_all_text,
    extract_folded_texts,
    extract_text,
    list_character_boxes,
    load_pages,
)


def create_numbered_book(part_count):
    """Return a book with one part per page, in which page N has the heading `Part N`."""
    markdown = "\n\n".join(f"# Part {number}\n\nWords." for number in range(3, part_count + 3))
    return Book("Front", "a test", markdown, {}, read_cover_svg(), "Last words")


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("part_count", [1, 2, 3, 4, 9])
def test_folded_pages_are_ordered_with_padding_before_the_back_cover(flip, part_count):
    cover, contents, *page_texts, back = extract_folded_texts(
        render_book_pdf(create_numbered_book(part_count), BookOptions("a4", "fold", flip)), flip
    )
    assert "FRONT" in cover
    assert "Contents" in contents
    assert all(f"Part {number}" in page_text for number, page_text in enumerate(page_texts[:part_count], 3))
    assert ["Notes from the field" in page_text for page_text in page_texts[part_count:]] == [
        True
    ] * count_padding_pages(part_count + 3)
    assert "Last words" in back
    assert f"flipped on the {flip} edge" in back


def test_inside_spread_is_rotated_only_for_a_long_edge_flip():
    def is_heading_at_top(flip):
        inside = load_pages(render_book_pdf(create_numbered_book(1), BookOptions("a4", "fold", flip)))[1]
        return "Contents" in extract_text(inside, (0, 170, 297, 210))

    assert is_heading_at_top("short")
    assert not is_heading_at_top("long")


def test_inner_sheets_shift_toward_the_fold_by_the_creep():
    sides = load_pages(render_book_pdf(create_numbered_book(17), BookOptions("a4", "fold", "short")))

    def measure_right_page_margin(side):
        return min(
            left for character, left, *_ in list_character_boxes(side) if character == "W" and left > 148.5
        )

    assert measure_right_page_margin(sides[2]) - measure_right_page_margin(sides[8]) == pytest.approx(
        3 * CREEP_PT * MM_PER_POINT, abs=0.01
    )


def test_markup_in_book_text_is_escaped():
    book = Book("T", "s", '# A <b>\n\n1 < 2 & <img src="x.png"/>', {}, read_cover_svg(), "<i> & so on")
    booklet_text = extract_all_text(render_book_pdf(book, BookOptions()))
    assert all(content in booklet_text for content in ("A <b>", '1 < 2 & <img src="x.png"/>', "<i> & so on"))
