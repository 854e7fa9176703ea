"""Photo decoding: upright, in BGR, and downscaled to the resolution that detection needs."""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import imagecodecs
import numpy as np
import simplejpeg
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from pillow_heif import open_heif, register_heif_opener

from attrition_tabletop.errors import InputError
from scanner.backend import PHOTO_LIMIT, Photo, PixelLimit
from scanner.backend_settings import compute_reduction
from scanner.native.heif_tiles import decode_tile_rows

MAX_BYTES = 160_000_000
# The limit for an image that must be decoded whole, which keeps a scan under 400 MB of memory.
MAX_WHOLE_IMAGE_PIXELS, MAX_TILE_SIDE = 66_000_000, 1024
STRIP_ROWS = 256
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
FORMAT_NAMES = "JPEG, PNG, WebP, AVIF or HEIC"
SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".avif", ".heic", ".heif"})
DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError)

Image.MAX_IMAGE_PIXELS = PHOTO_LIMIT.pixel_count
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _convert_to_rgb(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        image = image.point(lambda level: level / 257)
    if image.has_transparency_data:
        # Card art often has a transparent background where a real card is white.
        background, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        background.paste(image, mask=image)
        return background
    return image if image.mode == "RGB" else image.convert("RGB")


def _has_small_tiles(image: Image.Image) -> bool:
    tiling = image.info.get("tiling")
    return tiling is not None and max(tiling["tile_width"], tiling["tile_height"]) <= MAX_TILE_SIDE


def _check_size(image: Image.Image, limit: PixelLimit) -> None:
    pixel_count = image.width * image.height
    if pixel_count > limit.pixel_count:
        raise InputError(limit.message)
    is_baseline_jpeg = isinstance(image, JpegImageFile) and not image.info.get("progressive")
    if pixel_count > MAX_WHOLE_IMAGE_PIXELS and not is_baseline_jpeg and not _has_small_tiles(image):
        raise InputError(
            f"above {MAX_WHOLE_IMAGE_PIXELS // 1_000_000} megapixels the image must be a baseline JPEG "
            "or a tiled HEIC, as phones save them"
        )


def _decode_array(image_format: str | None, data: bytes) -> np.ndarray:
    """Return 8-bit levels of RGB or RGBA. Pillow would hold two to four copies of such an image."""
    if image_format == "HEIF":
        return np.asarray(open_heif(io.BytesIO(data)))
    if image_format == "WEBP":
        return imagecodecs.webp_decode(data, 0)
    pixels = imagecodecs.avif_decode(data, 0)
    pixels >>= imagecodecs.avif_info(data)["bitspersample"] - 8
    return pixels


def _decode_strips(image: Image.Image, file: BinaryIO) -> Iterator[Image.Image]:
    tops = range(0, image.height, STRIP_ROWS)
    if image.format not in ("HEIF", "WEBP", "AVIF"):
        return (image.crop((0, top, image.width, min(top + STRIP_ROWS, image.height))) for top in tops)
    file.seek(0)
    if image.width * image.height > MAX_WHOLE_IMAGE_PIXELS:
        return decode_tile_rows(file.read())
    pixels = _decode_array(image.format, file.read())
    return (Image.fromarray(pixels[top : top + STRIP_ROWS].astype(np.uint8)) for top in tops)


def _downscale(image: Image.Image, file: BinaryIO) -> Image.Image:
    factor = compute_reduction(*image.size)
    if factor == 1:
        return _convert_to_rgb(image)
    # One strip at a time, so that a mode conversion never makes a second full-size copy.
    reduced, top = Image.new("RGB", (image.width // factor, image.height // factor)), 0
    remainder = np.empty((0, image.width, 3), np.uint8)
    for strip in _decode_strips(image, file):
        rows = np.concatenate([remainder, np.asarray(_convert_to_rgb(strip))])
        rows, remainder = np.split(rows, [len(rows) - len(rows) % factor])
        if len(rows):
            reduced.paste(Image.fromarray(rows).reduce(factor), (0, top))
            top += len(rows) // factor
    return reduced


def _decode_image(image: Image.Image, file: BinaryIO, limit: PixelLimit) -> Photo:
    _check_size(image, limit)
    (width, height), factor = image.size, compute_reduction(*image.size)
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if (image.format, image.mode, factor, orientation) == ("JPEG", "RGB", 1, 1):
        # Video frames are of this kind, and decode a third faster so. Pillow takes the irregular files.
        with suppress(ValueError):
            file.seek(0)
            return Photo(simplejpeg.decode_jpeg(file.read(), "BGR"), image.size)
    image.draft(None, (width // factor, height // factor))
    reduced = _downscale(image, file)
    reduced.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(reduced, in_place=True)
    pixels = np.frombuffer(reduced.tobytes("raw", "BGR"), np.uint8).reshape(reduced.height, reduced.width, 3)
    return Photo(pixels, (height, width) if orientation in (5, 6, 7, 8) else (width, height))


def load_photo(source: Path | bytes, limit: PixelLimit = PHOTO_LIMIT) -> Photo:
    try:
        if (source.stat().st_size if isinstance(source, Path) else len(source)) > MAX_BYTES:
            raise InputError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            return _decode_image(Image.open(file, formats=FORMATS), file, limit)
    except InputError as error:
        cause = str(error)
    except UnidentifiedImageError:
        cause = f"not a {FORMAT_NAMES} image"
    except Image.DecompressionBombError:
        cause = limit.message
    except DECODING_ERRORS as error:
        cause = getattr(error, "strerror", None) or f"the image is damaged ({' '.join(str(error).split())})"
    raise InputError(f"{source}: {cause}" if isinstance(source, Path) else cause)
