"""Converts SVG shapes to PDF path operators."""

import cmath
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from svg.path import Arc, Close, CubicBezier, Move, QuadraticBezier, parse_path

# The two control points and the end point of a cubic Bézier quarter of the unit circle, starting at 1.
_QUARTER_CIRCLE = (1 + 0.5523j, 0.5523 + 1j, 1j)


def compile_shape(tag: str, attributes: Mapping[str, str]) -> str:
    def get_lengths(*names: str) -> list[float]:
        return [float(attributes.get(name, 0)) for name in names]

    match tag:
        case "path":
            return _compile_path(attributes["d"])
        case "polygon":
            return _compile_path(f"M{attributes['points']}Z")
        case "polyline":
            return _compile_path(f"M{attributes['points']}")
        case "line":
            return _compile_path("M{} {} {} {}".format(*get_lengths("x1", "y1", "x2", "y2")))
        case "circle":
            return _compile_ellipse(*get_lengths("cx", "cy", "r", "r"))
        case "ellipse":
            return _compile_ellipse(*get_lengths("cx", "cy", "rx", "ry"))
        case "rect":
            return compile_rounded_box(*get_lengths("x", "y", "width", "height", "rx"))
    raise ValueError(f"unsupported SVG element <{tag}>")


@lru_cache(maxsize=4096)
def _compile_ellipse(x: float, y: float, radius_x: float, radius_y: float) -> str:
    def transform_point(unit: complex) -> complex:
        return complex(x + unit.real * radius_x, y + unit.imag * radius_y)

    operators = [_format_operator("m", transform_point(1))]
    for start in (1, 1j, -1, -1j):
        operators.append(_format_operator("c", *(transform_point(start * step) for step in _QUARTER_CIRCLE)))
    return " ".join([*operators, "h"])


@lru_cache(maxsize=1024)
def compile_rounded_box(x: float, y: float, width: float, height: float, radius: float) -> str:
    radius = min(radius, width / 2, height / 2)
    if radius <= 0:
        return f"{x:.3f} {y:.3f} {width:.3f} {height:.3f} re"
    left, right, bottom, top = x + radius, x + width - radius, y + radius, y + height - radius
    centres = (complex(right, top), complex(left, top), complex(left, bottom), complex(right, bottom))
    operators: list[str] = []
    for centre, start in zip(centres, (radius, radius * 1j, -radius, -radius * 1j), strict=True):
        operators.append(_format_operator("l" if operators else "m", centre + start))
        operators.append(_format_operator("c", *(centre + start * step for step in _QUARTER_CIRCLE)))
    return " ".join([*operators, "h"])


@lru_cache(maxsize=4096)
def _compile_path(data: str) -> str:
    operators = []
    for segment in parse_path(data):
        start, end = segment.start, segment.end
        if isinstance(segment, Move):
            operators.append(_format_operator("m", end))
        elif isinstance(segment, Close):
            operators.append("h")
        elif isinstance(segment, CubicBezier):
            operators.append(_format_operator("c", segment.control1, segment.control2, end))
        elif isinstance(segment, QuadraticBezier):
            control1, control2 = ((point + 2 * segment.control) / 3 for point in (start, end))
            operators.append(_format_operator("c", control1, control2, end))
        elif isinstance(segment, Arc) and start != end and segment.radius.real * segment.radius.imag:
            operators.extend(_compile_arc(segment))
        else:
            operators.append(_format_operator("l", end))
    return " ".join(operators)


def _compile_arc(arc: Arc) -> Iterator[str]:
    """Approximate `arc` with one cubic Bézier curve per 90 degrees, because PDF has no arc operator."""
    radius, rotation = arc.radius * arc.radius_scale, cmath.rect(1, math.radians(arc.rotation))

    def transform_point(unit: complex) -> complex:
        return arc.center + rotation * complex(unit.real * radius.real, unit.imag * radius.imag)

    curve_count = max(1, math.ceil(abs(arc.delta) / 90.01))
    step = math.radians(arc.delta) / curve_count
    handle = 4j / 3 * math.tan(step / 4)
    for index in range(curve_count):
        start = cmath.rect(1, math.radians(arc.theta) + index * step)
        end = start * cmath.rect(1, step)
        yield _format_operator("c", *map(transform_point, (start * (1 + handle), end * (1 - handle), end)))


def _format_operator(name: str, *points: complex) -> str:
    return " ".join([f"{point.real:.2f} {point.imag:.2f}" for point in points]) + " " + name
