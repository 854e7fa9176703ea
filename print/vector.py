"""Draws SVG files in a PDF.

The art uses only flat shapes, so each file is compiled directly to PDF operators. The compressed stream is
cached and shared by all documents.
"""

import math
import re
import zlib
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from operator import itemgetter
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from reportlab.lib.rl_accel import fp_str
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import INK
from print.pdf.colours import Rgb, map_low_ink_fill, map_low_ink_stroke, parse_colour
from print.pdf.paths import compile_shape

_DEFAULT_STYLE = {
    "class": "",
    "color": "#000",
    "fill": "#000",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-dasharray": "none",
}
_get_style_values = itemgetter(*_DEFAULT_STYLE)
_UNSUPPORTED_ATTRIBUTES = {"style", "opacity", "fill-opacity", "stroke-opacity", "filter", "mask"}
_NON_RENDERED_TAGS = {"defs", "clipPath", "title", "desc"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")


class _CompiledSvg(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    name: str
    stream: bytes


def draw_svg(
    canvas: Canvas,
    svg: str,
    x: float,
    y: float,
    width: float,
    height: float,
    low_ink: bool = False,
    *,
    clip: bool = True,
) -> None:
    """Scale the viewBox to fit the box, and centre it. `low_ink` replaces fills with outlines."""
    compiled = _compile_svg(svg, low_ink)
    scale = min(width / compiled.width, height / compiled.height)
    canvas.saveState()
    canvas.translate(x + (width - compiled.width * scale) / 2, y + (height + compiled.height * scale) / 2)
    canvas.scale(scale, -scale)
    if clip:
        canvas.addLiteral(f"0 0 {compiled.width:g} {compiled.height:g} re W n")
    canvas.translate(-compiled.left, -compiled.top)
    if not canvas.hasForm(compiled.name):
        _embed_form(canvas, compiled)
    canvas.doForm(compiled.name)
    canvas.restoreState()


def remove_outlines(svg: str) -> str:
    """Remove the strokes for a thumbnail, which viewers would darken by drawing them one pixel wide."""
    return svg.replace(f'stroke="{INK}"', 'stroke="none"')


def _embed_form(canvas: Canvas, compiled: _CompiledSvg) -> None:
    """Add a form XObject with the precompressed stream, which avoids compressing it for each document."""
    # A back's bleed is outside its viewBox, so the bounding box adds one viewBox size on each side.
    left, top = math.floor(compiled.left - compiled.width), math.floor(compiled.top - compiled.height)
    canvas.beginForm(compiled.name, left, top, left + 3 * compiled.width, top + 3 * compiled.height)
    stream = PDFStream(PDFDictionary({"Filter": PDFName("FlateDecode")}), compiled.stream)
    canvas.endForm(Contents=stream, compression=0)


@lru_cache(maxsize=512)
def _compile_svg(svg: str, low_ink: bool) -> _CompiledSvg:
    root = fromstring(svg)
    elements_by_id = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}

    def resolve_reference(reference: str) -> Element:
        return elements_by_id[reference.partition("#")[2].rstrip(")")]

    operators = ["4 M"]

    def visit_element(element: Element, inherited: Mapping[str, str]) -> None:
        tag, attributes = _get_tag(element), element.attrib
        if tag in _NON_RENDERED_TAGS:
            return
        if unsupported := _UNSUPPORTED_ATTRIBUTES.intersection(attributes):
            raise ValueError(f"unsupported SVG attributes on <{tag}>: {sorted(unsupported)}")
        # All attributes are inherited, but only the keys of _DEFAULT_STYLE are read.
        style = {**inherited, **attributes}
        has_own_state = tag == "use" or "transform" in attributes or "clip-path" in attributes
        if has_own_state:
            operators.append("q " + _compile_transform(attributes.get("transform", "")))
        if "clip-path" in attributes:
            shapes = resolve_reference(attributes["clip-path"])
            clip_path = " ".join(compile_shape(_get_tag(shape), shape.attrib) for shape in shapes)
            operators.append(f"{clip_path} W n")
        if tag == "use":
            operators.append(f"1 0 0 1 {attributes.get('x', 0)} {attributes.get('y', 0)} cm")
            visit_element(resolve_reference(attributes["href"]), style)
        elif tag in ("svg", "g"):
            for child in element:
                visit_element(child, style)
        else:
            state_operators, paint_operator = _compile_style(_get_style_values(style), low_ink)
            operators.append(f"{state_operators} {compile_shape(tag, attributes)} {paint_operator}")
        if has_own_state:
            operators.append("Q")

    left, top, width, height = _parse_numbers(root.attrib["viewBox"])
    visit_element(root, _DEFAULT_STYLE)
    stream = zlib.compress("\n".join(operators).encode(), level=4)
    return _CompiledSvg(left, top, width, height, "art" + sha256(stream).hexdigest()[:12], stream)


@lru_cache(maxsize=1024)
def _compile_style(values: tuple[str, ...], low_ink: bool) -> tuple[str, str]:
    """Return the graphics state operators that precede a path, and the operator that paints it."""
    style = dict(zip(_DEFAULT_STYLE, values, strict=True))

    def get_colour(name: str) -> Rgb | None:
        value = style["color"] if style[name] == "currentColor" else style[name]
        return None if value == "none" else parse_colour(value)

    fill, stroke, stroke_width = get_colour("fill"), get_colour("stroke"), float(style["stroke-width"])
    if low_ink and style["class"] != "solid":
        stroke = map_low_ink_stroke(stroke, fill)
        fill = map_low_ink_fill(fill) if fill else None
    state_operators = f"{fp_str(fill)} rg" if fill else ""
    if stroke:
        dashes = " ".join(_NUMBER.findall(style["stroke-dasharray"]))
        cap, join = _CAPS[style["stroke-linecap"]], _JOINS[style["stroke-linejoin"]]
        state_operators += f" {fp_str(stroke)} RG {stroke_width:g} w {cap} J {join} j [{dashes}] 0 d"
    if not fill:
        return state_operators, "S" if stroke else "n"
    return state_operators, ("B" if stroke else "f") + ("*" if style["fill-rule"] == "evenodd" else "")


@lru_cache(maxsize=4096)
def _compile_transform(transform: str) -> str:
    steps = re.findall(r"(\w+)\s*\(([^)]*)\)", transform)
    matrices = (_create_matrix(name, _parse_numbers(arguments)) for name, arguments in steps)
    return " ".join(" ".join(f"{number:.4f}" for number in matrix) + " cm" for matrix in matrices)


def _create_matrix(name: str, numbers: list[float]) -> list[float]:
    match name:
        case "matrix":
            return numbers
        case "translate":
            return [1, 0, 0, 1, *[*numbers, 0][:2]]
        case "scale":
            return [numbers[0], 0, 0, numbers[-1], 0, 0]
        case "rotate":
            degrees, x, y = [*numbers, 0, 0][:3]
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return [cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos]
    raise ValueError(f"unsupported SVG transform {name}()")


def _parse_numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _get_tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
