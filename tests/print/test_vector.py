from xml.etree.ElementTree import fromstring

import cv2
import numpy as np
import pytest

from attrition_tabletop.card_art import BACKS, read_back_svg, render_card_svg
from attrition_tabletop.core.cards import DECK, Card
from attrition_tabletop.errors import InputError
from print.pdf.document import render_pdf
from print.vector import draw_svg
from tests.support.pdf_reading import (
    load_pages,
)


def render_svg(svg):
    pdf = render_pdf("Art", (635, 889), lambda canvas: draw_svg(canvas, svg, 0, 0, 635, 889))
    return load_pages(pdf)[0].render(scale=1).to_numpy()[:, :, :3]


def test_card_and_back_svgs_are_well_formed():
    for svg in [*map(render_card_svg, DECK), *map(read_back_svg, BACKS)]:
        assert fromstring(svg).attrib["viewBox"] == "0 0 635 889"
    with pytest.raises(InputError, match="no card back called"):
        read_back_svg("../emblem")


def test_svg_rendering_matches_chromium(browser):
    with browser.new_page(viewport={"width": 635, "height": 889}) as page:
        for svg in (
            render_card_svg(Card("KD"), for_print=True),
            render_card_svg(Card("AS"), for_print=True),
            read_back_svg("mouse"),
        ):
            page.set_content(f'<body style="margin: 0; overflow: hidden">{svg}')
            screenshot = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
            difference = cv2.absdiff(
                *(cv2.GaussianBlur(image, (0, 0), 1.5) for image in (screenshot, render_svg(svg)))
            )
            assert (difference > 40).mean() < 0.001


@pytest.mark.parametrize("shape", ['<text x="1">A</text>', '<circle r="1" opacity="0.5"/>'])
def test_unsupported_svg_is_rejected(shape):
    with pytest.raises(ValueError, match="unsupported SVG"):
        render_svg(f'<svg viewBox="0 0 9 9">{shape}</svg>')
