"""The reduced fallback fonts still draw names."""

import pytest
import uharfbuzz

from attrition_tabletop.glyphs import list_fallback_font_files
from companion_api.app_builder.fonts import reduce_font


@pytest.mark.parametrize(
    ("font_name", "text"), [("CJK", "王婷鑫陳麗佐藤さくらユキ김민준"), ("Emoji", "🧀"), ("Arabic", "ليلى")]
)
def test_reduced_font_has_an_outline_for_each_character(font_name, text):
    (path,) = (path for path in list_fallback_font_files() if font_name in path.name)
    font = uharfbuzz.Font(uharfbuzz.Face(reduce_font(path)))
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    glyph_ids = [info.codepoint for info in buffer.glyph_infos]
    assert len(glyph_ids) >= len(text)
    assert all(glyph_id and font.get_glyph_extents(glyph_id).width for glyph_id in glyph_ids)
