"""The commanders' portraits and crests as SVG, for both print and the companion."""

import tomllib
from functools import cache
from pathlib import Path

from attrition_tabletop.commanders import commander
from attrition_tabletop.errors import InputError

_ART_DIRECTORY = Path(__file__).with_name("art")
_FEATURES_BY_EXPRESSION = tomllib.loads(
    (_ART_DIRECTORY / "portraits" / "expressions.toml").read_text("utf-8")
)

EXPRESSIONS = tuple(_FEATURES_BY_EXPRESSION)


@cache
def portrait_svg(key: str, expression: str = "calm") -> str:
    """Return a portrait 240 units square, with a background. The face fits the inscribed circle."""
    if expression not in _FEATURES_BY_EXPRESSION:
        raise InputError(f"there is no expression {expression[:40]!r}: choose from {', '.join(EXPRESSIONS)}")
    svg = (_ART_DIRECTORY / "portraits" / f"{commander(key).key}.svg").read_text("utf-8")
    for feature, shapes in _FEATURES_BY_EXPRESSION[expression].items():
        svg = svg.replace(f"<!--{feature}-->", shapes)
    return svg


@cache
def crest_svg(key: str) -> str:
    """Return a crest of 100 by 120 units."""
    return (_ART_DIRECTORY / "crests" / f"{commander(key).key}.svg").read_text("utf-8")
