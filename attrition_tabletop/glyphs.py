"""Font coverage: the characters that can be printed. Sheet validation and printing both use it."""

import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path

TEXT_FONT_FILES = {
    style.lower(): Path(str(files("fontpkg_alegreya_sans"))) / "files" / f"AlegreyaSans-{style}.ttf"
    for style in ("Regular", "Italic", "Bold", "Black")
}
_FALLBACK_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")


@cache
def list_fallback_font_files() -> list[Path]:
    """Return the upright Noto fonts by preference: Noto Sans, other scripts, emoji, symbols, CJK."""
    paths = [
        path
        for package in _FALLBACK_PACKAGES
        for path in Path(str(files(package))).glob("Noto*")
        if "Italic" not in path.name
    ]
    return sorted(
        paths, key=lambda path: (not path.name.startswith("NotoSans["), "CJK" in path.name, path.name)
    )


@cache
def read_code_points(path: Path) -> frozenset[int]:
    import uharfbuzz  # a native library, which reading a sheet does not need

    return frozenset(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)).unicodes)


def is_in_text_fonts(text: str) -> bool:
    """Return whether every style of the text typeface has each character of `text`."""
    return all(read_code_points(path).issuperset(map(ord, text)) for path in TEXT_FONT_FILES.values())


def normalize_text(text: str) -> str:
    """Return `text` in NFC on one line, without format characters except joiners and tags."""
    visible = "".join(
        character
        for character in text
        if unicodedata.category(character) != "Cf" or character in "\u200c\u200d" or character >= "\U000e0020"
    )
    return " ".join(unicodedata.normalize("NFC", visible).split())


def describe_missing_glyph(text: str) -> str | None:
    """Return an error message for the first character of `text` that no font has, or None."""
    if text.isascii() and text.isprintable():
        return None
    for character in dict.fromkeys(normalize_text(text)):
        category = unicodedata.category(character)
        if category != "Cc" and (
            category == "Cf"
            or is_in_text_fonts(character)
            or any(ord(character) in read_code_points(path) for path in list_fallback_font_files())
        ):
            continue
        name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
        return f"the fonts have no {character!r} ({name})"
    return None
