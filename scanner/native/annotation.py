"""A copy of a photo with the detections drawn on it."""

from pathlib import Path

from PIL import ExifTags, Image, ImageDraw, ImageFont

from scanner.backend import Photo
from scanner.native.photos import DECODING_ERRORS, FORMATS
from scanner.results import Scan

SURE_COLOUR, UNSURE_COLOUR = "#0b7a3b", "#c25e00"
EXIF_SOFTWARE = "attrition scan --show"


def is_annotated_copy(path: Path) -> bool:
    """Whether `save_annotated_copy` wrote the file at `path`."""
    try:
        with Image.open(path, formats=FORMATS) as image:
            return image.getexif().get(ExifTags.Base.Software) == EXIF_SOFTWARE
    except (*DECODING_ERRORS, Image.DecompressionBombError):
        return False


def save_annotated_copy(photo: Photo, result: Scan, path: Path) -> None:
    image = Image.fromarray(photo.pixels[..., ::-1])
    draw, scale = ImageDraw.Draw(image), image.width / photo.size[0]
    labels = [(sighting.card.code, SURE_COLOUR, sighting.corners) for sighting in result.cards]
    for doubt in result.unsure:
        labels.append(("/".join(map(str, doubt.candidates[:2])) + "?", UNSURE_COLOUR, doubt.corners))
    for text, colour, corners in labels:
        for corner in corners:
            x, y, size = corner.x * scale, corner.y * scale, corner.size * scale
            draw.circle((x, y), size * 0.62, outline=colour, width=max(2, round(size / 22)))
            font = ImageFont.load_default(max(13, size * 0.42))
            position = x, max(y - size * 0.8, size * 0.3)
            draw.text(position, text, "white", font, "mm", stroke_width=max(2, size / 18), stroke_fill=colour)
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = EXIF_SOFTWARE
    image.save(path, exif=exif.tobytes())
