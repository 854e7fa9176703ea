"""The page reduces a large photo before it uploads it."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

import companion_api
from attrition_tabletop.order_code import OrderCode
from scanner.backend import PHOTO_LIMIT
from scanner.backend_settings import TARGET_PIXELS
from scanner.native.photos import load_photo
from tests.support.card_photos import photograph_order_sheet
from tests.support.page_actions import upload_photo

RECORD_UPLOADS = """() => {
    const sendRequest = fetch;
    window.uploads = [];
    window.fetch = (url, options) => {
        if (options?.body instanceof Blob) uploads.push(options.body);
        return sendRequest(url, options);
    };
}"""


def encode_image(image, file_format, **options):
    image.save(file := io.BytesIO(), file_format, **options)
    return file.getvalue()


def read_uploads(page):
    script = "Promise.all(uploads.map(async (blob) => (await blob.bytes()).toBase64()))"
    return list(map(base64.b64decode, page.evaluate(script)))


@pytest.fixture
def page(shared_server, open_page):
    page = open_page(shared_server, "/new/campaigns")
    page.evaluate(RECORD_UPLOADS)
    return page


def test_large_photo_is_uploaded_upright_with_a_readable_qr_code(page):
    sheet = Image.open(io.BytesIO(photograph_order_sheet(OrderCode.for_chapter(3, "Ida", "Jo"))))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 7
    photo = encode_image(sheet.resize((3000, 4000)).transpose(Image.Transpose.TRANSVERSE), "JPEG", exif=exif)
    upload_photo(page, photo)
    expect(page.get_by_label("Black army")).to_contain_text("Jo")
    (upload,) = map(load_photo, read_uploads(page))
    assert upload.size == (1500, 2000)
    assert np.abs(upload.pixels.astype(int) - load_photo(photo).pixels).mean() < 1


def test_small_undecodable_and_truncated_photos_are_uploaded_unchanged(page):
    photos = [
        encode_image(Image.new("RGB", (900, 700), "tan"), "JPEG"),
        encode_image(Image.new("RGB", (64, 64), "tan"), "HEIF"),
        encode_image(Image.new("L", (4000, 3000), 99), "JPEG")[:20_000],
    ]
    for photo in photos:
        upload_photo(page, photo)
    assert read_uploads(page) == photos


def test_photo_above_the_pixel_limit_is_refused_by_its_header(page):
    photo = encode_image(Image.new("L", (16, 16)), "JPEG")
    photo = photo.replace(b"\x08" + (16).to_bytes(2) * 2, b"\x08" + (15_000).to_bytes(2) * 2)
    page.get_by_label("Gallery").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(page.get_by_text(PHOTO_LIMIT.message)).to_be_visible()
    assert read_uploads(page) == []


def test_page_reduces_to_the_scanner_s_resolution():
    source = (Path(companion_api.__file__).parent / "page/src/ui/photo_reduction.ts").read_text("utf-8")
    assert int(re.search(r"TARGET_PIXELS = ([\d_]+)", source)[1]) == TARGET_PIXELS
