"""Shapes text that the embedded fonts do not cover, and draws it as paths from the Noto fonts.

ReportLab has no font fallback, and cannot embed variable or CFF fonts.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz
from bidi import algorithm as bidi
from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.glyphs import list_fallback_font_files, read_code_points
from print.fonts import FONT_FILES, ITALIC, TEXT

_UNITS_PER_EM = 1000
_SPACE_WIDTH_UNITS = 220
_JOINER = "\N{ZERO WIDTH JOINER}"


class Cluster(NamedTuple):
    """A base character with its marks, or an emoji sequence. It takes one font and is never split."""

    text: str
    font_name: str
    color: Color


class Glyph(NamedTuple):
    """A PDF path and its origin, in thousandths of the font size."""

    path: str
    x: int
    y: int
    color: Color


def split_clusters(text: str, font_name: str, color: Color) -> list[Cluster]:
    texts: list[str] = []
    for character in text:
        category = unicodedata.category(character)
        is_extension = category in ("Mn", "Mc", "Me", "Cf") and character != "\N{RIGHT-TO-LEFT MARK}"
        if texts and (is_extension or (category == "So" and texts[-1][-1] == _JOINER)):
            texts[-1] += character
        else:
            texts.append(character)
    return [Cluster(text, font_name, color) for text in texts]


def is_right_to_left(clusters: Sequence[Cluster]) -> bool:
    return bool(bidi.get_base_level("".join(cluster.text for cluster in clusters)))


def measure_clusters(clusters: Sequence[Cluster], size: float) -> float:
    """Return the width in points."""
    return shape_clusters(clusters, is_right_to_left(clusters))[1] * size / _UNITS_PER_EM


def draw_clusters(
    canvas: Canvas, clusters: Sequence[Cluster], x: float, y: float, size: float, is_rtl: bool
) -> None:
    """Draw one line rightwards from `x`, on the baseline `y`."""
    glyphs, width = shape_clusters(clusters, is_rtl)
    canvas.saveState()
    canvas.transform(size / _UNITS_PER_EM, 0, 0, size / _UNITS_PER_EM, x, y)
    for glyph in glyphs:
        if glyph.path:
            canvas.setFillColor(glyph.color)
            canvas.addLiteral(f"q 1 0 0 1 {glyph.x} {glyph.y} cm {glyph.path} f Q")
    # Viewers search and copy ActualText only where it encloses a text object, so an invisible one is drawn.
    actual_text = "".join(cluster.text for cluster in clusters).encode("utf-16-be", "replace").hex()
    canvas.addLiteral(f"/Span <</ActualText <feff{actual_text}>>> BDC")
    placeholder = canvas.beginText()
    placeholder.setFont(TEXT, _UNITS_PER_EM)
    placeholder.setTextRenderMode(3)
    placeholder.setHorizScale(100 * width / canvas.stringWidth("X", TEXT, _UNITS_PER_EM))
    placeholder.textOut("X")
    canvas.drawText(placeholder)
    canvas.addLiteral("EMC")
    canvas.restoreState()


def shape_clusters(clusters: Sequence[Cluster], is_rtl: bool) -> tuple[list[Glyph], int]:
    """Return the glyphs from left to right and their total advance. A missing glyph is drawn as ?."""
    glyphs, x = [], 0
    # Han characters have regional forms. Text with kana selects the Japanese forms.
    language = "ja" if any("ぁ" <= cluster.text <= "ヿ" for cluster in clusters) else "zh"
    runs = groupby(
        _reorder_clusters(clusters, is_rtl),
        lambda item: (item[1], _select_font(item[0].text, item[0].font_name), item[0].color),
    )
    for (level, font, color), items in runs:
        texts = [cluster.text for cluster, _ in items]
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(c) for c in "".join(reversed(texts) if level % 2 else texts)])
        buffer.direction, buffer.language = "rtl" if level % 2 else "ltr", language
        buffer.guess_segment_properties()
        buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        uharfbuzz.shape(font, buffer, {"lnum": True})
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            path = _trace_glyph(font, info.codepoint or font.get_nominal_glyph(ord("?")))
            glyphs.append(Glyph(path, x + position.x_offset, position.y_offset, color))
            is_space = info.codepoint == font.get_nominal_glyph(ord(" "))
            x += _SPACE_WIDTH_UNITS if is_space else position.x_advance
    return glyphs, x


def _reorder_clusters(clusters: Sequence[Cluster], is_rtl: bool) -> Iterator[tuple[Cluster, int]]:
    """Yield the clusters in visual order with their embedding levels, which `bidi.get_display` omits."""
    storage = bidi.get_empty_storage()
    storage.update(base_level=int(is_rtl), base_dir="R" if is_rtl else "L")
    for cluster in clusters:
        bidi_class = unicodedata.bidirectional(cluster.text[0]) or "L"
        entry = {"ch": cluster.text[0], "level": int(is_rtl), "type": bidi_class, "orig": bidi_class}
        storage["chars"].append(entry | {"cluster": cluster})
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        step(storage, False)
    return ((item["cluster"], item["level"]) for item in storage["chars"])


@lru_cache(maxsize=4096)
def _select_font(text: str, font_name: str) -> Any:
    """Return the first font that covers the whole cluster, or else its base character."""
    paths = [FONT_FILES[font_name], *list_fallback_font_files()]
    visible = [
        ord(character)
        for character in text
        if unicodedata.category(character) != "Cf"
        and "VARIATION SELECTOR" not in unicodedata.name(character, "")
    ]
    parts = visible, visible[:1]
    matches = (path for part in parts for path in paths if read_code_points(path).issuperset(part))
    path = next(matches, list_fallback_font_files()[0])
    return _load_font(path, 400 if font_name in (TEXT, ITALIC) else 600)


@cache
def _load_font(path: Path, weight: int) -> Any:
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))
    font.scale = (_UNITS_PER_EM, _UNITS_PER_EM)
    font.set_variations({"wght": weight})
    return font


@lru_cache(maxsize=4096)
def _trace_glyph(font: Any, glyph_id: int) -> str:
    operators: list[str] = []

    def create_callback(operator: str) -> Any:
        # HarfBuzz passes the coordinates and then its user data.
        return lambda *arguments: operators.append(
            " ".join([*(f"{n:.1f}" for n in arguments[:-1]), operator])
        )

    # With no callback for quadratic curves, HarfBuzz converts them to cubic ones.
    functions = uharfbuzz.DrawFuncs()
    functions.set_move_to_func(create_callback("m"))
    functions.set_line_to_func(create_callback("l"))
    functions.set_cubic_to_func(create_callback("c"))
    functions.set_close_path_func(create_callback("h"))
    font.draw_glyph(glyph_id, functions, None)
    return " ".join(operators)
