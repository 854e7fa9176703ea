"""Synthetic photos of the printed cards and order sheets."""

import io
from functools import cache

import pypdfium2
from PIL import Image

from attrition_tabletop.core.cards import Card
from print.components.faces import create_card_face
from print.orders import orders_pdf
from print.output.shops import render_shop_pdf


def _encode_jpeg(image):
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG")
    return file.getvalue()


def _render_rotated(pdf, scale):
    page = pypdfium2.PdfDocument(pdf)[0].render(scale=scale).to_pil()
    return page.rotate(8, Image.Resampling.BICUBIC, expand=True, fillcolor="tan")


@cache
def _render_card(code):
    return _render_rotated(render_shop_pdf([create_card_face(Card(code))], ""), 1.6)


def photograph_cards(cards):
    background = Image.new("RGB", (1600, 1200), "tan")
    for index, code in enumerate(cards.split()):
        background.paste(_render_card(code), (20 + index % 4 * 390, 60 + index // 4 * 540))
    return _encode_jpeg(background)


def photograph_order_sheet(code):
    return _encode_jpeg(_render_rotated(orders_pdf([code]), 2.2))
