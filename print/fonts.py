"""Font registration, font selection and glyph coverage checks."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from attrition_tabletop.errors import InputError
from attrition_tabletop.glyphs import TEXT_FONT_FILES, describe_missing_glyph, normalize_text

DISPLAY, TEXT, ITALIC, BOLD, BLACK = "display", "text", "italic", "bold", "black"

FONT_FILES = {
    DISPLAY: Path(str(files("fontpkg_dm_serif_display"))) / "files" / "DMSerifDisplay-Regular.ttf",
    TEXT: TEXT_FONT_FILES["regular"],
    ITALIC: TEXT_FONT_FILES["italic"],
    BOLD: TEXT_FONT_FILES["bold"],
    BLACK: TEXT_FONT_FILES["black"],
}
_SPACE_WIDTH_PER_MILLE = 200
"""Of the font size. The text font's own space is so narrow that `--offset 1` looks like one word."""


@cache
def register_fonts() -> dict[str, frozenset[str]]:
    """Register the fonts with ReportLab, and return the character set of each."""
    # Imported lazily, so that reading this module's constants does not load ReportLab.
    from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
    from reportlab.pdfbase.ttfonts import TTFont

    characters_by_font = {}
    for name, path in FONT_FILES.items():
        font = TTFont(name, str(path))
        if name != DISPLAY:
            _use_lining_figures(font.face)
            for space in " \N{NO-BREAK SPACE}":
                font.face.charWidths[ord(space)] = _SPACE_WIDTH_PER_MILLE
        registerFont(font)
        characters_by_font[name] = frozenset(map(chr, font.face.charToGlyph))
    registerFontFamily(TEXT, normal=TEXT, bold=BOLD, italic=ITALIC, boldItalic=BOLD)
    return characters_by_font


def _use_lining_figures(face: Any) -> None:
    """Map the digits to the lining figures, which are the next ten glyphs.

    The default old-style 0 resembles an o, and ReportLab does not support OpenType features.
    """
    for digit in b"0123456789":
        face.charToGlyph[digit] += 10
        face.charWidths[digit] = face.hmetrics[face.charToGlyph[digit]][0] * 1000 / face.unitsPerEm


def select_font(text: str, preferred_font: str) -> str:
    """Return `preferred_font` if it covers `text`, else `BLACK`. The display font covers only Latin."""
    return preferred_font if register_fonts()[preferred_font].issuperset(text) else BLACK


def validate_text(text: str, context: str) -> str:
    """Return `text` normalized. Raise InputError, prefixed with `context`, if no font has a character."""
    if message := describe_missing_glyph(text):
        raise InputError(f"{context}: {message}")
    return normalize_text(text)


def is_shaping_required(text: str) -> bool:
    """Whether `text` has a character that the embedded fonts lack."""
    return not text.isascii() and not "".join(set(text) - _get_common_characters()).isascii()


@cache
def _get_common_characters() -> frozenset[str]:
    return frozenset.intersection(*(register_fonts()[name] for name in (TEXT, ITALIC, BOLD, BLACK)))
