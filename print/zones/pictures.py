"""A Zones card's picture: a bundled SVG or a designer's image file."""

import io
from functools import cache
from pathlib import Path

from reportlab.lib.units import inch
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.errors import InputError
from attrition_tabletop.palette import CREAM, WHITE
from attrition_tabletop.zones.pictures import ART_DIRECTORY, PICTURE_FORMATS
from print.back_picture import Box
from print.pdf.document import apply_transform, clip_to_box, draw_box
from print.pdf.jpeg import Jpeg
from print.vector import draw_svg

_SVG_SIZE = 200, 124
_DPI = 300
_MAX_UNNOTICED_CROP = 0.05  # the fraction of a picture that may be cut off to avoid thin bars beside it

type Focus = tuple[float, float]


@cache
def _read_svg(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def load_symbol_svg(name: str) -> str:
    return _read_svg(ART_DIRECTORY / "symbols" / f"{name}.svg")


def compute_picture_box(size: tuple[float, float], area: Box, focus: Focus | None) -> Box:
    """Return where the whole picture is drawn: inside `area`, or covering it with `focus` near its centre."""
    x, y, area_width, area_height = area
    fitting_scale, covering_scale = sorted((area_width / size[0], area_height / size[1]))
    is_cropped = focus is not None or fitting_scale / covering_scale >= 1 - _MAX_UNNOTICED_CROP
    width, height = (length * (covering_scale if is_cropped else fitting_scale) for length in size)
    focus_x, focus_y = focus or (50, 50)
    left, bottom = area_width / 2 - width * focus_x / 100, area_height / 2 - height * (1 - focus_y / 100)
    if is_cropped:
        left, bottom = min(max(left, area_width - width), 0), min(max(bottom, area_height - height), 0)
    return x + left, y + bottom, width, height


def draw_picture(
    canvas: Canvas,
    picture: Path | bytes,
    area: Box,
    low_ink: bool,
    focus: Focus | None = None,
    width_ratio: float = 1,
) -> None:
    """A built-in drawing always covers `area`. The picture keeps its proportions on a condensed card."""
    x, y, width, height = area
    with apply_transform(canvas, x, y):
        canvas.scale(1 / width_ratio, 1)
        area = 0, 0, width * width_ratio, height
        clip_to_box(canvas, *area)
        if isinstance(picture, Path) and picture.suffix == ".svg":
            draw_svg(
                canvas, _read_svg(picture), *compute_picture_box(_SVG_SIZE, area, focus or (50, 50)), low_ink
            )
            return
        jpeg = Jpeg(
            picture if isinstance(picture, bytes) else _convert_to_jpeg(picture, area, focus, low_ink)
        )
        draw_box(canvas, *area, fill=WHITE if low_ink else CREAM)
        if low_ink:
            canvas.setFillAlpha(0.5)
        jpeg.draw(canvas, *compute_picture_box(jpeg.size_pixels, area, focus))


def _convert_to_jpeg(path: Path, area: Box, focus: Focus | None, low_ink: bool) -> bytes:
    """Resample the image to the print resolution, which bounds the size of the PDF."""
    from PIL import Image, ImageOps  # absent in the standalone app, where every picture is an upload

    from print.output.pictures import convert_to_rgb

    try:
        with Image.open(path, formats=PICTURE_FORMATS) as original:
            original.draft("RGB", (round(area[2] * _DPI / inch),) * 2)
            ImageOps.exif_transpose(original, in_place=True)
            image = convert_to_rgb(original)
            *_, width, height = compute_picture_box(image.size, area, focus)
            image.thumbnail(
                (max(width * _DPI / inch, 1), max(height * _DPI / inch, 1)), Image.Resampling.LANCZOS
            )
            flattened = Image.new("RGB", image.size, WHITE)
            flattened.paste(image, mask=image if image.mode == "RGBA" else None)
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path.name} cannot be read: {error}") from error
    flattened.convert("L" if low_ink else "RGB").save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return file.getvalue()
