"""Converts a user's picture to a JPEG file for embedding. It needs Pillow."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from attrition_tabletop.errors import InputError
from attrition_tabletop.palette import WHITE

MAX_PIXEL_COUNT = 64_000_000
_MAX_SIDE_PIXELS = 2400
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_TOO_LARGE_MESSAGE = f"the picture has more than {MAX_PIXEL_COUNT // 1_000_000} megapixels"

# `MAX_PIXEL_COUNT` is below Pillow's warning threshold.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def convert_to_jpeg(content: bytes) -> bytes:
    """Return the picture upright, on white, at print resolution, and without metadata such as GPS data."""
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as original:
            if original.width * original.height > MAX_PIXEL_COUNT:
                raise InputError(_TOO_LARGE_MESSAGE)
            original.draft("RGB", (_MAX_SIDE_PIXELS // 2, _MAX_SIDE_PIXELS // 2))
            ImageOps.exif_transpose(original, in_place=True)
            image = convert_to_rgb(original)
            image.thumbnail((_MAX_SIDE_PIXELS, _MAX_SIDE_PIXELS))
            flattened = Image.new("RGB", image.size, WHITE)
            flattened.paste(image, mask=image if image.mode == "RGBA" else None)
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError("the picture is not a JPEG, PNG, WebP or HEIC file") from None
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE_MESSAGE) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise InputError(f"the picture is damaged ({' '.join(str(error).split())})") from error
    flattened.save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def convert_to_rgb(image: Image.Image) -> Image.Image:
    """Convert to RGB or RGBA only if necessary: a copy of the largest allowed image takes 256 MB."""
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)
