"""Validates a picture file that a sheet names."""

import warnings
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.pictures import PICTURE_FORMATS, list_drawings
from attrition_tabletop.zones.sheet.columns import quote_excerpt

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MAX_PIXELS = 64_000_000
# Pillow holds four copies of a WebP picture as it decodes it.
MAX_WEBP_PIXELS = 25_000_000


def resolve_picture_path(text: str, directory: Path) -> Path:
    """Return the picture file that `text` names, which must be inside `directory`."""
    relative_path = PureWindowsPath(text)
    if relative_path.suffix.lower() not in _SUFFIXES:
        matches = get_close_matches(text.casefold(), list_drawings(), n=1)
        hint = f"; did you mean {matches[0]}?" if matches else ""
        raise InputError(
            f"{quote_excerpt(text)} is neither a built-in drawing nor a PNG, JPEG or WebP file{hint}"
        )
    # A path with an anchor is not resolved: on Windows, that could contact a network share.
    path = None if relative_path.anchor else directory.joinpath(*relative_path.parts).resolve()
    if path is None or not path.is_relative_to(directory.resolve()):
        raise InputError(
            f"{quote_excerpt(text)} must be in the sheet's directory or below it, as a relative path"
        )
    if not path.is_file():
        raise InputError(f"there is no file {quote_excerpt(text)} in the sheet's directory")
    _check_picture(path)
    return path


def _check_picture(path: Path) -> None:
    from PIL import Image, UnidentifiedImageError  # slow to import, and absent in a browser

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=PICTURE_FORMATS) as picture:
            pixel_count, format = picture.width * picture.height, picture.format
    except Image.DecompressionBombError:
        pixel_count, format = MAX_PIXELS + 1, None
    except UnidentifiedImageError:
        raise InputError(f"{quote_excerpt(path.name)} is not a PNG, JPEG or WebP picture") from None
    if pixel_count > MAX_PIXELS:
        raise InputError(f"{quote_excerpt(path.name)} has more than {MAX_PIXELS // 1_000_000} megapixels")
    if format == "WEBP" and pixel_count > MAX_WEBP_PIXELS:
        raise InputError(
            f"{quote_excerpt(path.name)} is a WebP picture of more than {MAX_WEBP_PIXELS // 1_000_000} "
            "megapixels; make it smaller, or save it as JPEG"
        )
