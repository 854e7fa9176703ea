"""Smaller copies of the Noto fallback fonts. The whole CJK font is larger than the rest of the site."""

from itertools import product
from pathlib import Path

import uharfbuzz

# The variable fonts are fixed at one weight, between the regular and the bold of the laptop's PDFs.
WEIGHT = 500
# The collection has one face for each region. The laptop also defaults to the Simplified Chinese forms.
CJK_FACE_INDEX = 2
# The lead bytes of the punctuation, kana, hangul and commonly used Han characters of each national standard.
LEAD_BYTES_BY_ENCODING = {
    "gb2312": range(0xA1, 0xF8),
    "euc_jp": range(0xA1, 0xD0),
    "big5": range(0xA4, 0xC7),
    "euc_kr": range(0xB0, 0xC9),
}


def list_common_cjk_code_points() -> set[int]:
    return {
        ord(character)
        for encoding, lead_bytes in LEAD_BYTES_BY_ENCODING.items()
        for pair in product(lead_bytes, range(0x40, 0xFF))
        for character in bytes(pair).decode(encoding, "ignore")
    }


def reduce_font(path: Path) -> bytes:
    is_cjk, options = "CJK" in path.name, uharfbuzz.SubsetInput()
    face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path), CJK_FACE_INDEX if is_cjk else 0)
    options.unicode_set.update(list_common_cjk_code_points() if is_cjk else face.unicodes)
    options.pin_axis_location(face, "wght", WEIGHT)
    options.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.DESUBROUTINIZE
    if is_cjk:
        # These select the regional forms, which would double the size.
        options.layout_feature_tag_set.clear()
    content: bytes = uharfbuzz.subset(face, options).blob.data
    return content
