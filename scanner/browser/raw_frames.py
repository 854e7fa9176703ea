"""Uncompressed camera frames, as the page's `standalone/raw_frame_capture.ts` writes them."""

import struct

import numpy as np

from scanner.backend import Photo

# The rows of BGR pixels are followed by the width, the height and the signature.
TRAILER, SIGNATURE = struct.Struct(">II4s"), b"BGR8"


def parse_raw_frame(data: bytes) -> Photo | None:
    """Return None if `data` is not a raw frame. The pixels share its memory."""
    pixel_byte_count = len(data) - TRAILER.size
    if pixel_byte_count <= 0:
        return None
    width, height, signature = TRAILER.unpack_from(data, pixel_byte_count)
    if signature != SIGNATURE or pixel_byte_count != 3 * width * height:
        return None
    return Photo(np.frombuffer(data, np.uint8, pixel_byte_count).reshape(height, width, 3), (width, height))
