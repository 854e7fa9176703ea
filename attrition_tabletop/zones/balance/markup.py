"""Builds HTML and SVG from template strings, escaping every value that is not already markup."""

from collections.abc import Iterable
from html import escape
from string.templatelib import Interpolation, Template


def render_markup(template: Template) -> str:
    """An interpolated `Template`, or a list of them, is markup. Any other value is text."""
    return "".join(_render_value(part) if isinstance(part, Interpolation) else part for part in template)


def _render_value(interpolation: Interpolation[object]) -> str:
    value = interpolation.value
    if isinstance(value, Template):
        return render_markup(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "".join(map(render_markup, value))
    return escape(format(value, interpolation.format_spec))
