"""Measures the rendered sheets of cards."""

import cv2
import numpy as np
import pytest
from reportlab.lib.units import mm

from print.cards import render_cards_pdf
from print.deck import deck_pdf
from print.layout.sheets import plan_sheet
from print.options import CardOptions, Offset
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face, Piece
from tests.support.pdf_reading import (
    MM_PER_POINT,
    extract_text,
    get_page_size,
    load_pages,
    measure_margin,
    render_image,
)

PAPER_SIZES_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}


def create_probe_face(number, side):
    """Return a face with a dot near its top and one at its centre, in colours that encode `number`."""

    def paint(canvas):
        for y, blue in ((CARD_HEIGHT - 10 * mm, 0), (CARD_HEIGHT / 2, 1)):
            canvas.setFillColorRGB(1, number / 16, blue)
            canvas.circle(CARD_WIDTH / 2, y, 5 * mm, stroke=0, fill=1)

    return Face(f"{side}{number}", paint)


def locate_dots(page, number):
    """Return a probe's dot centres in millimetres from the lower left corner, top dots first."""
    image, (width, height) = render_image(page, 5), get_page_size(page)
    positions = []
    for blue in (0, 255):
        colour = np.array([blue, round(number * 255 / 16), 255])
        blobs = cv2.connectedComponentsWithStats(cv2.inRange(image, colour - 3, colour + 3))
        for x, y in blobs[3][1:][blobs[2][1:, cv2.CC_STAT_AREA] > 100] + 0.5:
            positions.append((x * width / image.shape[1], height - y * height / image.shape[0]))
    return np.array(positions)


def render_probe_sheet(options):
    count = len(plan_sheet(options).fronts)
    pieces = [
        Piece(create_probe_face(number, "front"), create_probe_face(number, "back"))
        for number in range(count)
    ]
    return count, load_pages(render_cards_pdf(pieces, options, "Probes"))


def locate_lines(page, box, is_vertical):
    """Return the centre of each dark line that crosses `box`, rendered at 40 pixels per millimetre."""
    (width, height), (left, bottom, right, top) = get_page_size(page), box
    crop = np.array([left, bottom, width - right, height - top]) / MM_PER_POINT
    strip = 255 - page.render(scale=40 * MM_PER_POINT, crop=crop, grayscale=True).to_numpy().squeeze()
    profile = strip.min(axis=0) if is_vertical else strip.min(axis=1)[::-1]
    dark = np.flatnonzero(profile > 50)
    runs = np.split(dark, np.flatnonzero(np.diff(dark) > 1) + 1)
    return [(left if is_vertical else bottom) + (run.mean() + 0.5) / 40 for run in runs if len(run)]


def locate_cuts(page, card_width=63.5):
    """Return the cut positions, read from the crop marks in the bottom and left margins."""
    width, height = get_page_size(page)
    left, bottom = (width - 3 * card_width) / 2, (height - 3 * 88.9) / 2
    xs = locate_lines(page, (left - 2, bottom - 0.45, width - left + 2, bottom - 0.15), is_vertical=True)
    ys = locate_lines(page, (left - 1.5, bottom - 0.4, left - 0.3, height - bottom + 0.4), is_vertical=False)
    return xs, ys


def test_cut_marks_are_63_5_by_88_9_mm_apart(kit, paper):
    first = load_pages(kit["deck.pdf"])[0]
    assert get_page_size(first) == pytest.approx(PAPER_SIZES_MM[paper], abs=0.01)
    xs, ys = locate_cuts(first)
    assert np.diff(xs) == pytest.approx([63.5] * 3, abs=0.1)
    assert np.diff(ys) == pytest.approx([88.9] * 3, abs=0.1)


def test_bridge_cut_marks_are_57_15_by_88_9_mm_apart(paper):
    xs, ys = locate_cuts(load_pages(deck_pdf(CardOptions(paper, size="bridge"), "QS"))[0], 57.15)
    assert np.diff(xs) == pytest.approx([57.15] * 3, abs=0.1)
    assert np.diff(ys) == pytest.approx([88.9] * 3, abs=0.1)


def test_partial_sheet_has_the_same_grid_as_a_full_sheet(kit, paper):
    full, last = load_pages(kit["deck.pdf"])[0], load_pages(deck_pdf(CardOptions(paper), ["QS"]))[0]
    assert np.array(locate_cuts(last)) == pytest.approx(np.array(locate_cuts(full)), abs=0.03)


def test_cut_marks_are_repeated_inside_the_grid(kit):
    page = load_pages(kit["deck.pdf"])[0]
    xs, ys = locate_cuts(page)
    for y in (ys[1], ys[2]):
        inner = locate_lines(page, (xs[0] + 3, y + 0.3, xs[-1] - 3, y + 1.5), is_vertical=True)
        assert inner == pytest.approx(xs[1:3], abs=0.05)


def test_both_rulers_measure_100_mm(kit):
    page = load_pages(kit["deck.pdf"])[0]
    width, height = get_page_size(page)
    horizontal_marks = locate_lines(page, (width / 2 - 55, 5.45, width / 2 + 55, 5.55), is_vertical=True)
    vertical_marks = locate_lines(page, (5.45, height / 2 - 55, 5.55, height / 2 + 55), is_vertical=False)
    for marks, centre in ((horizontal_marks, width / 2), (vertical_marks, height / 2)):
        # marks[0] is the centre of the first 10 mm block, and marks[-1] is the ruler's end.
        assert (marks[0] - 5, marks[-1]) == pytest.approx((centre - 50, centre + 50), abs=0.1)
    assert "both rulers must measure 100 mm" in extract_text(page)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("bleed", "offset"), [(0, Offset()), (3, Offset(1.5, -2))])
def test_duplex_backs_align_with_their_fronts(paper, flip, bleed, offset):
    count, (front, back) = render_probe_sheet(CardOptions(paper, flip=flip, bleed=bleed, offset=offset))
    width, height = get_page_size(front)
    for number in range(count):
        x, y = locate_dots(back, number).T
        mirrored = np.column_stack((width - x, y) if flip == "long" else (x, height - y))
        shifted = mirrored + offset
        assert len(x) == 2
        assert shifted == pytest.approx(locate_dots(front, number), abs=0.1)


def test_folded_backs_align_with_their_fronts(paper):
    count, (page,) = render_probe_sheet(CardOptions(paper, "fold", offset=Offset(2, 2)))
    width = get_page_size(page)[0]
    assert count == 4
    for number in range(count):
        positions = locate_dots(page, number)
        fronts, backs = positions[positions[:, 0] < width / 2], positions[positions[:, 0] > width / 2]
        assert len(fronts) == 2
        assert backs * (-1, 1) + (width, 0) == pytest.approx(fronts, abs=0.1)


def test_deck_uses_eight_sheets(kit):
    assert len(load_pages(kit["deck.pdf"])) == 2 * 8


def test_fronts_layout_includes_the_rules_and_die_tables():
    sheets = load_pages(deck_pdf(CardOptions(layout="fronts")))
    assert len(sheets) == 9
    assert " ".join(map(extract_text, sheets)).count("YOUR CARD") == 5
    assert any("The Battle" in extract_text(sheet) for sheet in sheets)


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "fold", "bleed": 3},
        {"layout": "fronts", "bleed": 1},
        {"bleed": 3, "offset": Offset(-3, 3)},
        {"offset": Offset(4, -4)},
        {"offset": Offset(-8, 8), "flip": "short"},
    ],
    ids=str,
)
def test_bleed_and_offsets_keep_a_5_mm_margin(paper, options):
    for page in load_pages(deck_pdf(CardOptions(paper, **options), ["QS"] * 9)):
        assert measure_margin(page, 6) >= 5
