import io

import numpy as np
import pytest
import qrcode
from PIL import Image

from attrition_tabletop.errors import InputError
from scanner import scan
from scanner.detection.qr_codes import read_qr_codes
from scanner.native import photos
from scanner.native.photos import load_photo
from tests.scanner.images import draw_row, get_codes

HAND = ["AH", "7C"]
FAST_ENCODING = {
    "HEIF": {"enc_params": {"preset": "ultrafast"}},
    "WEBP": {"method": 0},
    "AVIF": {"speed": 10},
}
Flip = Image.Transpose
# How a camera stores an upright image under each EXIF orientation.
STORED_TRANSPOSES = {2: Flip.FLIP_LEFT_RIGHT, 3: Flip.ROTATE_180, 4: Flip.FLIP_TOP_BOTTOM, 5: Flip.TRANSPOSE}
STORED_TRANSPOSES |= {6: Flip.ROTATE_90, 7: Flip.TRANSVERSE, 8: Flip.ROTATE_270}


@pytest.fixture(scope="module")
def image():
    return Image.fromarray(draw_row(HAND)[..., ::-1])


def encode_image(image, image_format="JPEG", orientation=1, **options):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = orientation
    image = image.transpose(STORED_TRANSPOSES[orientation]) if orientation > 1 else image
    image.save(file, image_format, exif=exif.tobytes(), **FAST_ENCODING.get(image_format, {}), **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("image_format", "orientation"),
    [("JPEG", n) for n in range(1, 9)] + [("PNG", 6), ("WEBP", 5), ("HEIF", 1), ("HEIF", 6), ("AVIF", 6)],
)
def test_every_format_and_orientation_is_decoded_upright(image, image_format, orientation):
    result = scan(encode_image(image, image_format, orientation))
    assert (get_codes(result), result.size) == (HAND, (1280, 720))


@pytest.mark.parametrize(
    ("mode", "image_format"), [(mode, "PNG") for mode in ("L", "LA", "RGBA", "P")] + [("CMYK", "JPEG")]
)
def test_grey_alpha_and_palette_images_are_decoded(image, mode, image_format):
    assert (
        get_codes(scan(encode_image(image.quantize() if mode == "P" else image.convert(mode), image_format)))
        == HAND
    )


def test_sixteen_bit_grey_is_decoded(image):
    grey16 = Image.fromarray(np.array(image.convert("L")).astype(np.uint16) * 257)
    assert get_codes(scan(encode_image(grey16, "PNG"))) == HAND


def test_transparency_becomes_white():
    assert load_photo(encode_image(Image.new("RGBA", (20, 20)), "PNG")).pixels.min() == 255


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_large_photo_is_downscaled_and_reported_in_original_pixels(image, image_format):
    photo = load_photo(
        encode_image(image.resize((5120, 2880), Image.Resampling.NEAREST), image_format, orientation=6)
    )
    assert (photo.pixels.shape, photo.size) == ((1440, 2560, 3), (5120, 2880))
    large, small = (
        min(corner.x for corner in scan(source).cards[1].corners) for source in (photo, encode_image(image))
    )
    assert large == pytest.approx(4 * small, abs=12)


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_truncated_file_is_reported_as_damaged(image, image_format):
    data = encode_image(image, image_format)
    with pytest.raises(InputError, match=r"damaged|not a JPEG"):
        load_photo(data[: len(data) // 2])


def test_a_jpeg_of_200_megapixels_is_decoded_at_a_reduced_scale():
    photo = load_photo(encode_image(Image.new("L", (16320, 12240), 200)))
    assert (photo.size, photo.pixels.shape, photo.pixels.min()) == ((16320, 12240), (1530, 2040, 3), 200)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_heic_decoded_by_tiles_equals_one_decoded_whole(image, orientation, monkeypatch):
    data = encode_image(image.resize((350, 300)), "HEIF", orientation, tile_size=128)
    monkeypatch.setattr(photos, "compute_reduction", lambda width, height: 3)
    expected = load_photo(data)
    monkeypatch.setattr(photos, "MAX_WHOLE_IMAGE_PIXELS", 100_000)
    assert np.array_equal(load_photo(data).pixels, expected.pixels)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("side", "is_progressive", "message"),
    [
        (9_000, True, "above 66 megapixels the image must be a baseline JPEG"),
        (15_000, False, "more than 210 megapixels"),
        (40_000, False, "more than 210 megapixels"),
    ],
)
def test_too_many_pixels_are_rejected_before_decoding(side, is_progressive, message):
    data = bytearray(encode_image(Image.new("RGB", (8, 8)), progressive=is_progressive))
    frame = data.index(b"\xff\xc2" if is_progressive else b"\xff\xc0")
    data[frame + 5 : frame + 9] = side.to_bytes(2) * 2
    with pytest.raises(InputError, match=message):
        load_photo(bytes(data))


def test_a_qr_code_is_decoded_and_an_image_without_one_gives_an_empty_list():
    code = np.array(qrcode.make("a link", border=20).convert("RGB"))
    assert (read_qr_codes(code), read_qr_codes(draw_row(HAND))) == (["a link"], [])
