"""QR codes, as on an order sheet."""

from scanner.backend import Pixels, get_backend
from scanner.detection.pyramid import Pyramid


def read_qr_codes(image: Pixels) -> list[str]:
    """Return the text of every readable QR code."""
    pyramid = Pyramid(image)
    # A code that fills the image decodes more reliably at a lower resolution.
    for level in map(pyramid.get_level, range(3)):
        if min(level.shape[:2]) > 40 and (texts := get_backend().decode_qr_codes(level)):
            return texts
    return []
