"""The browser's vision backend in Chromium, compared with the native one."""

import io

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from attrition_tabletop.errors import InputError
from attrition_tabletop.order_code import OrderCode
from benchmarks.browser_scanner import BrowserScanner
from benchmarks.support.static_site import serve_site
from benchmarks.vision_workloads import call_backend
from scanner.backend import PixelLimit, run_sync
from scanner.browser.raw_frames import SIGNATURE, TRAILER
from scanner.detection.marks import CROP_PIXELS
from scanner.detection.pyramid import CROP_HEIGHT, CROP_WIDTH, MATRIX_STEP_COUNTS
from scanner.native.backend import NativeBackend
from tests.scanner.images import draw_row
from tests.support.card_photos import photograph_order_sheet

# Fills OpenCV's heap up to a fixed address with the smallest blocks, and counts them.
COUNT_FREE_BLOCKS = """() => {
    const blocks = [];
    while ((blocks.at(-1) ?? 0) < 48e6) blocks.push(vision.cv._malloc(8));
    for (const block of blocks) vision.cv._free(block);
    return blocks.length;
}"""
NATIVE = NativeBackend()
IMAGE = draw_row(["KH", "10S"])[201:502, 170:571]
GREY = NATIVE.convert_to_grey(IMAGE)
MASK = NATIVE.compute_contrast(GREY) > 60
MATRICES = np.array([[[0.9, 0.3, 20], [-0.3, 0.9, 5]], [[1, 0, -9], [0, 1, 30]], [[2, 0, 99], [0, 2, 60]]])
MATRICES = np.round(MATRICES * MATRIX_STEP_COUNTS) / MATRIX_STEP_COUNTS


def draw_marker(number):
    marker = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000).generateImageMarker(number, 42)
    return np.dstack([np.pad(marker, (CROP_PIXELS - 42) // 2, constant_values=255)] * 3)


# Each call, and the largest expected difference. The inputs of the networks must be identical.
ARRAY_CALLS = [
    (("resize", IMAGE, 0.7, 1.3), 0),
    (("halve", IMAGE), 0),
    (("halve", IMAGE[:1]), 0),
    (("warp_crops", [IMAGE, IMAGE[::2, ::2], IMAGE], MATRICES, 40, 56), 0),
    (("blur", IMAGE, 0.45), 0),
    (("convert_to_grey", IMAGE), 0),
    (("scale_levels", IMAGE, 1.3, 4), 1),
    (("compute_contrast", GREY), 0),
    (("dilate", MASK, 3), 0),
    (("find_features", GREY, 10), 0),
    (("find_features", np.zeros_like(GREY), 10), 0),
    (("run_network", "finder", IMAGE[None, :288, :400]), 0),
    (("run_network", "reader", NATIVE.warp_crops([IMAGE] * 3, MATRICES, CROP_WIDTH, CROP_HEIGHT)), 0),
]
FLOW_CALL = "track_features", GREY, np.roll(GREY, 2, 1), NATIVE.find_features(GREY, 10)
MARKER_CALLS = [("detect_markers", draw_marker(321)), ("detect_markers", IMAGE[:99, :99])]


@pytest.fixture(scope="module")
def scanner(browser, app_directory):
    with serve_site(app_directory) as site, browser.new_context(service_workers="block") as context:
        yield BrowserScanner(context.new_page(), site)


def run_on_both_backends(scanner, *call):
    """Return the browser's result and the native result."""
    return scanner.run(call_backend, [call])[0], run_sync(call_backend([call]))[0]


def encode_image(image, file_format, **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


@pytest.mark.parametrize(("call", "tolerance"), ARRAY_CALLS, ids=[call[0] for call, _ in ARRAY_CALLS])
def test_array_operation_matches_native_backend(scanner, call, tolerance):
    actual, expected = run_on_both_backends(scanner, *call)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    np.testing.assert_allclose(actual.astype(float), expected, rtol=0, atol=tolerance)


def test_regions_match_native_backend(scanner):
    actual, expected = run_on_both_backends(scanner, "find_regions", MASK)
    assert actual == expected != []


def test_optical_flow_matches_native_backend(scanner):
    (points, is_found), (expected_points, expected_is_found) = run_on_both_backends(scanner, *FLOW_CALL)
    np.testing.assert_allclose(points, expected_points, rtol=0, atol=0.02)
    assert is_found.tolist() == expected_is_found.tolist() == [True] * 10


def test_markers_match_native_backend(scanner):
    [(number, corners)], [(_, expected_corners)] = run_on_both_backends(scanner, *MARKER_CALLS[0])
    assert (number, corners.tolist()) == (321, expected_corners.tolist())
    assert run_on_both_backends(scanner, *MARKER_CALLS[1]) == ([], [])


def test_qr_code_with_non_ascii_names_matches_native_backend(scanner):
    photo = run_sync(NATIVE.decode_photo(photograph_order_sheet(OrderCode.for_chapter(3, "Zoë", "Jo"))))
    actual, expected = run_on_both_backends(scanner, "decode_qr_codes", photo.pixels)
    assert actual == expected != []


@pytest.mark.parametrize("orientation", range(1, 9))
def test_photo_is_decoded_upright(scanner, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    file = encode_image(Image.fromarray(IMAGE), "JPEG", exif=exif)
    actual, expected = run_on_both_backends(scanner, "decode_photo", file)
    assert actual.size == expected.size
    assert np.abs(actual.pixels.astype(int) - expected.pixels).mean() < 0.5


def test_large_photo_is_downscaled_as_on_native_backend(scanner):
    file = encode_image(Image.fromarray(IMAGE).resize((4001, 3000)), "JPEG")
    actual, expected = run_on_both_backends(scanner, "decode_photo", file)
    assert (actual.size, actual.pixels.shape) == ((4001, 3000), (1500, 2000, 3))
    assert np.abs(actual.pixels.astype(int) - expected.pixels[:, :2000]).mean() < 1.5


def test_transparent_pixels_are_white(scanner):
    files = [encode_image(Image.new("RGBA", (20, 20), (9, 9, 9, alpha)), "PNG") for alpha in (255, 0)]
    photos = scanner.run(call_backend, [("decode_photo", file) for file in files])
    assert [np.unique(photo.pixels).tolist() for photo in photos] == [[9], [255]]


@pytest.mark.parametrize("file", [b"", b"text", encode_image(Image.fromarray(IMAGE), "JPEG")[:100]], ids=len)
def test_invalid_photo_raises_input_error(scanner, file):
    with pytest.raises(InputError, match="the image is damaged, or this browser cannot decode"):
        scanner.run(call_backend, [("decode_photo", file)])


def test_photo_above_pixel_limit_raises_input_error(scanner):
    file = encode_image(Image.new("RGB", (20, 20)), "PNG")
    assert scanner.run(call_backend, [("decode_photo", file, PixelLimit(400, ""))])[0].size == (20, 20)
    with pytest.raises(InputError, match="too many pixels"):
        scanner.run(call_backend, [("decode_photo", file, PixelLimit(399, "too many pixels"))])


def test_raw_frame_is_used_without_decoding(scanner):
    height, width = IMAGE.shape[:2]
    frame = IMAGE.tobytes() + TRAILER.pack(width, height, SIGNATURE)
    (photo,) = scanner.run(call_backend, [("decode_photo", frame)])
    assert photo.size == (width, height)
    np.testing.assert_array_equal(photo.pixels, IMAGE)
    with pytest.raises(InputError, match="the image is damaged"):
        scanner.run(call_backend, [("decode_photo", frame[1:])])
    with pytest.raises(InputError, match="too many pixels"):
        scanner.run(call_backend, [("decode_photo", frame, PixelLimit(399, "too many pixels"))])


def test_repeated_calls_leak_no_opencv_memory(scanner):
    calls = [call for call, _ in ARRAY_CALLS if call[0] != "run_network"]
    calls += [FLOW_CALL, *MARKER_CALLS, ("find_regions", MASK), ("decode_qr_codes", IMAGE[:99, :99])]
    free_block_counts = []
    for round_count in (2, 20):
        scanner.run(call_backend, calls, round_count)
        free_block_counts.append(scanner.worker.evaluate(COUNT_FREE_BLOCKS))
    # One leaked object in each round would take at least 20 blocks.
    assert free_block_counts[0] - free_block_counts[1] < 20
