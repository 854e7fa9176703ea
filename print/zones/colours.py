"""Keeps text readable on a designer's colours."""

from reportlab.lib.colors import HexColor

from attrition_tabletop.palette import CREAM, INK


def is_light(colour: str) -> bool:
    red, green, blue = HexColor(colour).rgb()
    return bool(0.299 * red + 0.587 * green + 0.114 * blue > 0.55)


def choose_text_colour(background: str) -> str:
    return INK if is_light(background) else CREAM
