import re

import numpy as np
import pypdfium2
import pytest

from attrition_tabletop.campaign import CHAPTERS
from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.drills import DRILLS
from attrition_tabletop.errors import InputError
from attrition_tabletop.rulebook import load_parts
from print.booklet import booklet_pdf
from print.components.texts import ORIGINAL_GAME_URL
from print.deck import create_deck_pieces
from print.options import BookOptions, CardOptions
from tests.support.pdf_reading import (
    decode_qr_codes,
    extract_all_text,
    extract_folded_texts,
    extract_text,
    get_page_size,
    list_character_boxes,
    load_pages,
)

BOOKLETS = ["booklet.pdf", "booklet-to-fold.pdf", "booklet-large-print.pdf"]


def keep_alphanumerics(content):
    return re.sub(r"[^A-Za-z0-9]", "", content)


@pytest.mark.parametrize("name", ["booklet.pdf", "booklet-large-print.pdf"])
def test_booklet_contains_all_rules_drills_chapters_and_commanders(kit, name):
    # Exclude the footers, which would interrupt a paragraph that spans two pages.
    bodies = (
        extract_text(page, (0, get_page_size(page)[0] * 0.094, *get_page_size(page)))
        for page in load_pages(kit[name])
    )
    booklet_text = keep_alphanumerics(" ".join(bodies))
    assert len(load_parts()) == 7 + 2
    for part in load_parts():
        assert keep_alphanumerics(part.title) in booklet_text
        for paragraph in re.split(r"\n\n|\n(?=- |\d\. |\|)", re.sub(r"\(https:.*?\)", "", part.text)):
            assert keep_alphanumerics(paragraph) in booklet_text
    assert all(
        keep_alphanumerics(scene.caption) in booklet_text for drill in DRILLS for scene in drill.scenes
    )
    assert all(keep_alphanumerics(chapter.title) in booklet_text for chapter in CHAPTERS)
    assert all(keep_alphanumerics(commander.name) in booklet_text for commander in COMMANDERS.values())


def test_credits_contain_the_author_dedication_and_disclaimer(kit):
    credits = extract_text(load_pages(kit["booklet.pdf"])[-2])
    assert all(content in credits for content in ("Chris (cboler on GitHub)", "Marc Hinson", "unofficial"))


@pytest.mark.parametrize("name", ["booklet.pdf", "booklet-large-print.pdf"])
def test_booklet_states_what_a_new_player_needs(kit, name):
    text = extract_all_text(kit[name])
    for phrase in (
        "Ages 8 and up",
        "10 minutes",
        "no Jokers",
        "Red’s deck",
        "the last one played",
        "Where to get it",
    ):
        assert phrase in text


def test_component_counts_match_the_printed_deck():
    rows = dict(re.findall(r"\| (\d+) (rules|Boneyard|reserve|commander)", load_parts()[0].text))
    groups = {"rules": "rules", "Boneyard": "boneyard", "reserve": "reserves", "commander": "commanders"}
    assert {groups[name]: int(count) for count, name in rows.items()} == {
        group: len(create_deck_pieces(CardOptions(), group)) for group in groups.values()
    }


def test_companion_link_is_printed_as_text_and_as_a_qr_code():
    link = "https://example.org/a_b_/*c*?d=1&e=2"
    pages = load_pages(booklet_pdf(BookOptions(companion_link=link)))
    (page,) = (page for page in pages if link in extract_text(page))
    assert decode_qr_codes(page, 5) == [link]


@pytest.mark.parametrize("link", ["example.org", "https://a`b", "https://a\n", "https://" + "a" * 200])
def test_invalid_companion_link_is_rejected(link):
    with pytest.raises(InputError, match="the companion's link must be"):
        BookOptions(companion_link=link)


def test_plain_rule_text_has_no_image_markup():
    assert not any("![" in part.text for part in load_parts())


@pytest.mark.parametrize("name", BOOKLETS)
def test_credits_qr_code_decodes_to_the_original_game_url(kit, name):
    (credits,) = (page for page in load_pages(kit[name]) if "Open Font" in extract_text(page))
    assert decode_qr_codes(credits, 4) == [ORIGINAL_GAME_URL]


@pytest.mark.parametrize("name", ["booklet.pdf", "booklet-large-print.pdf"])
def test_contents_and_bookmarks_point_to_each_part(kit, name):
    document = pypdfium2.PdfDocument(kit[name])
    bookmarks = {
        mark.get_title(): mark.get_dest().get_index() for mark in document.get_toc() if mark.level == 0
    }
    titles = [part.title.replace("'", "’") for part in load_parts()]
    assert list(bookmarks) == ["Cover", "Contents", *titles]
    for title in titles:
        assert title in extract_text(document[bookmarks[title]])
        assert f"{title} {bookmarks[title] + 1}" in extract_text(document[1])


@pytest.mark.parametrize("name", ["booklet.pdf", "booklet-large-print.pdf"])
def test_text_stays_within_the_column(kit, name):
    for page in load_pages(kit[name])[1:-1]:
        width, height = get_page_size(page)
        for character, left, bottom, right, top in list_character_boxes(page):
            assert min(left, width - right, height - top) > width * 0.094 - 1, (character, extract_text(page))
            assert bottom > 8


def test_large_print_is_at_least_50_percent_larger(kit):
    def measure_x_height(name):
        boxes = list_character_boxes(load_pages(kit[name])[-2])
        return np.median([top - bottom for character, _, bottom, _, top in boxes if character == "e"])

    assert measure_x_height("booklet-large-print.pdf") > 1.5 * measure_x_height("booklet.pdf")


def test_fold_edition_matches_the_screen_edition_on_six_sheets(kit):
    page_texts = extract_folded_texts(kit["booklet-to-fold.pdf"], "long")
    *screen, back_cover = map(extract_text, load_pages(kit["booklet.pdf"]))
    assert len(page_texts) == 24
    for page_text, page in zip(page_texts, screen, strict=False):
        assert sorted(keep_alphanumerics(re.sub(r"sheet \d", "", page_text))) == sorted(
            keep_alphanumerics(page)
        )
    assert page_texts[-1].startswith(back_cover)
    assert "print its 6 sheets" in page_texts[-1]


def test_battle_steps_stay_on_one_page(kit):
    (page,) = (
        page for page in load_pages(kit["booklet.pdf"]) if "Each side lays three cards" in extract_text(page)
    )
    assert "All of the loser’s stakes are shown" in extract_text(page)


def test_contents_entry_links_to_its_page(kit):
    document = pypdfium2.PdfDocument(kit["booklet.pdf"])
    contents = document[1]
    content = contents.get_textpage()
    first_letter, _ = content.search("The opposition").get_next()
    left, bottom, *_ = content.get_charbox(first_letter)
    link = pypdfium2.raw.FPDFLink_GetLinkAtPoint(contents, left + 2, bottom + 2)
    target = pypdfium2.raw.FPDFDest_GetDestPageIndex(document, pypdfium2.raw.FPDFLink_GetDest(document, link))
    assert extract_text(document[target]).startswith("The opposition")


def test_contents_lines_do_not_end_with_a_separator(kit):
    lines = load_pages(kit["booklet.pdf"])[1].get_textpage().get_text_range().splitlines()
    assert any("·" in line for line in lines)
    assert not any(line.rstrip().endswith("·") for line in lines)
