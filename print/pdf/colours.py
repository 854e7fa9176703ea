"""Colour parsing, and the colour mapping of the low-ink style."""

from functools import lru_cache

Rgb = tuple[float, float, float]

_WHITE: Rgb = (1.0, 1.0, 1.0)
_BLACK: Rgb = (0.0, 0.0, 0.0)
_DARK_LUMA, _LIGHT_LUMA = 0.15, 0.8


@lru_cache(maxsize=256)
def parse_colour(colour: str) -> Rgb:
    """Parse `#rgb` or `#rrggbb`."""
    digits = colour.removeprefix("#")
    red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    return red / 255, green / 255, blue / 255


def map_low_ink_fill(fill: Rgb) -> Rgb:
    """Map near-black fills (eyes, Black's pips) to black, and all others to white."""
    return _BLACK if _compute_luma(fill) < _DARK_LUMA else _WHITE


def map_low_ink_stroke(stroke: Rgb | None, fill: Rgb | None) -> Rgb | None:
    """Return a stroke dark enough for a monochrome printer. A shape without one is outlined in its fill."""
    if stroke is None:
        return fill if fill and _DARK_LUMA <= _compute_luma(fill) < _LIGHT_LUMA else None
    luma = _compute_luma(stroke)
    if luma < _DARK_LUMA:
        return _BLACK
    factor = min(1, 0.62 / luma)
    return stroke[0] * factor, stroke[1] * factor, stroke[2] * factor


def _compute_luma(colour: Rgb) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]
