"""Reads PDFs with PDFium, which is independent of ReportLab. Lengths are in millimetres."""

import numpy as np
import pypdfium2
import zxingcpp

MM_PER_POINT = 25.4 / 72


def load_pages(pdf):
    return list(pypdfium2.PdfDocument(pdf))


def get_page_size(page):
    return tuple(length * MM_PER_POINT for length in page.get_size())


def render_image(page, pixels_per_mm=4):
    """Return a BGR array."""
    return page.render(scale=pixels_per_mm * MM_PER_POINT).to_numpy()[:, :, :3].copy()


def render_darkness(page, pixels_per_mm=4):
    return 1 - page.render(
        scale=pixels_per_mm * MM_PER_POINT, grayscale=True
    ).to_numpy().squeeze() / np.float32(255)


def extract_text(page, box=None):
    """Return the text with whitespace collapsed. `box` is (left, bottom, right, top)."""
    text_page = page.get_textpage()
    results = (
        text_page.get_text_bounded(*(length / MM_PER_POINT for length in box))
        if box
        else text_page.get_text_range()
    )
    return " ".join(results.split())


def extract_all_text(pdf):
    return " ".join(map(extract_text, load_pages(pdf)))


def list_character_boxes(page):
    """Return (character, left, bottom, right, top) for each character that is not whitespace."""
    text_page = page.get_textpage()
    characters = ((text_page.get_text_range(index, 1), index) for index in range(text_page.count_chars()))
    return [
        (character, *(length * MM_PER_POINT for length in text_page.get_charbox(index)))
        for character, index in characters
        if character.strip()
    ]


def measure_margin(page, pixels_per_mm=5):
    """Return the smallest distance from any ink to a page edge, accurate to one pixel."""
    ink_mask = render_darkness(page, pixels_per_mm) > 0.04
    width, height = get_page_size(page)
    rows, columns = np.flatnonzero(ink_mask.any(1)), np.flatnonzero(ink_mask.any(0))
    pixel_width, pixel_height = width / ink_mask.shape[1], height / ink_mask.shape[0]
    return min(
        (columns[0] + 1) * pixel_width,
        (rows[0] + 1) * pixel_height,
        width - columns[-1] * pixel_width,
        height - rows[-1] * pixel_height,
    )


def decode_qr_codes(page, pixels_per_mm=8):
    results = zxingcpp.read_barcodes(render_image(page, pixels_per_mm), formats=zxingcpp.BarcodeFormat.QRCode)
    return [code.text for code in results]


def extract_folded_texts(pdf, flip):
    """Return each page's text in reading order after the sheets are stacked and folded."""
    first_half, second_half = [], []
    for index, side in enumerate(load_pages(pdf)):
        width, height = get_page_size(side)
        left, right = (extract_text(side, (x, 0, x + width / 2, height)) for x in (0, width / 2))
        if index % 2 and flip == "long":
            left, right = right, left
        first_half.append(left if index % 2 else right)
        second_half.append(right if index % 2 else left)
    return first_half + second_half[::-1]
