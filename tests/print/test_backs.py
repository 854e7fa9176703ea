"""A back from the user's picture."""

import io
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw

from attrition_tabletop.errors import InputError
from print.back_picture import BackPicture
from print.backs import render_crop_pdf
from print.deck import deck_pdf
from print.options import CardOptions
from print.output.pictures import convert_to_jpeg
from print.pdf.jpeg import Jpeg
from tests.support.pdf_reading import load_pages, render_image


def create_picture():
    """Return a landscape picture with red, green and blue thirds, and a black disc in the middle."""
    image = Image.new("RGB", (1800, 600), "lime")
    image.paste("red", (0, 0, 600, 600))
    image.paste("blue", (1200, 0, 1800, 600))
    ImageDraw.Draw(image).circle((900, 300), 100, "black")
    return image


def encode_image(image, image_format="JPEG", **parameters):
    image.save(file := io.BytesIO(), image_format, **parameters)
    return file.getvalue()


def render_back(picture, **options):
    return render_image(
        load_pages(deck_pdf(CardOptions(layout="shop", back_picture=picture, **options), "QS"))[1]
    )


JPEG = Jpeg(encode_image(create_picture()))


@pytest.mark.parametrize("size", ["poker", "bridge"])
def test_picture_fills_the_bleed_and_is_not_stretched(size):
    back = render_back(BackPicture(JPEG), size=size)
    *_, width, height = cv2.boundingRect(np.uint8(back.max(2) < 100))
    assert width == pytest.approx(height, abs=1)
    assert back[:-1, :-1].min(2).max() < 100


@pytest.mark.parametrize(("focus_x", "expected_bgr"), [(0, (0, 0, 255)), (100, (255, 0, 0))])
def test_crop_page_highlights_the_part_that_the_back_shows(focus_x, expected_bgr):
    picture = BackPicture(JPEG, focus_x)
    assert render_back(picture).mean((0, 1)) == pytest.approx(expected_bgr, abs=5)
    crop = render_image(load_pages(render_crop_pdf(picture, CardOptions()))[0])
    is_unfaded = (crop.min(2) < 20) & (crop.max(2) > 235)
    assert crop[is_unfaded].mean(0) == pytest.approx(expected_bgr, abs=5)
    *_, width, height = cv2.boundingRect(np.uint8(is_unfaded))
    assert width / height == pytest.approx(57.5 / 82.9, abs=0.02)


def test_zoom_and_vertical_focus_select_a_corner():
    box = BackPicture(JPEG, 0, 0, zoom=2).compute_box((0, 0, 60, 90))
    assert box == pytest.approx((0, -90, 540, 180))


def test_conversion_applies_the_orientation_and_drops_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "A private name"
    jpeg = convert_to_jpeg(encode_image(create_picture(), exif=exif))
    assert Jpeg(jpeg).size_pixels == (600, 1800)
    assert b"private" not in jpeg


@pytest.mark.parametrize(("mode", "image_format"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "WEBP")])
def test_transparency_becomes_white(mode, image_format):
    jpeg = convert_to_jpeg(encode_image(Image.new(mode, (20, 20)), image_format))
    assert Image.open(io.BytesIO(jpeg)).getpixel((5, 5)) == (255, 255, 255)


@pytest.mark.parametrize("content", [b"", b"GIF89a", JPEG.content[:30]])
def test_invalid_picture_is_rejected_with_and_without_pillow(content):
    with pytest.raises(InputError, match="the picture is"):
        convert_to_jpeg(content)
    with pytest.raises(InputError, match="the picture is"):
        render_back(BackPicture(Jpeg(content)))


def test_command_writes_the_crop_and_warns_of_a_low_resolution(run_print):
    create_picture().save("my cat.png")
    result = run_print("deck", "--only", "QS", "--back-picture", "my cat.png", "--zoom", "2", "-o", "d.pdf")
    assert "shows 6 % of the picture, at 92 dots per inch. That will look blurred" in result.output
    assert len(load_pages(Path("d-crop.pdf").read_bytes())) == 1
    assert "d.pdf: the picture is not a JPEG, PNG" in run_print("deck", "--back-picture", "d.pdf").stderr
