"""The columns of a card sheet, and the parsers of their cells."""

import re
import unicodedata
from difflib import get_close_matches

from attrition_tabletop import palette
from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.abilities.basic import split_clauses
from attrition_tabletop.zones.cards import CardType

COLUMNS = (
    "id",
    "name",
    "type",
    "cost",
    "attack",
    "health",
    "ability",
    "copies",
    "deck",
    "picture",
    "flavour",
)
REQUIRED_COLUMNS = COLUMNS[:4]
_SYNONYMS = {
    "ability": ("abilities", "text", "rules", "rules text", "ability text", "effect"),
    "attack": ("atk",),
    "copies": ("count", "quantity", "qty"),
    "deck": ("deck name",),
    "flavour": ("flavor", "flavour text", "flavor text"),
    "health": ("hp",),
    "picture": ("image", "art"),
}
# Sheets that predate these columns may have them with any content, so none of their cells is ever a fault.
_EXTRA_COLUMNS = {
    "subtype": ("subtype", "subtypes", "tribe", "race", "traits", "tags"),
    "picture focus": ("picture focus", "image focus", "art focus", "focal point"),
    "frame colour": ("frame colour", "frame color"),
    "deck colour": ("deck colour", "deck color"),
}
_COLOURS = {
    "red": palette.RED,
    "orange": palette.ORANGE,
    "yellow": palette.GOLD,
    "green": palette.GREEN,
    "blue": palette.BLUE,
    "purple": "#5b3a72",
    "pink": "#c2457f",
    "brown": "#7a5c3e",
    "grey": "#5f6368",
    "gray": "#5f6368",
    "black": palette.INK,
    "white": palette.WHITE,
}
KEYWORD_TYPE = "keyword"
MAX_LENGTHS = {"subtype": 40, "name": 60, "deck": 40, "ability": 400, "flavour": 160, "picture": 250}
MAX_NUMBER = 99
MAX_CLAUSES = 8
EMPTY_VALUES = ("", "-", "–", "—", "n/a", "na", "none", "null")
_EXCERPT_LENGTH = 40  # longer than any heading, number or type

# Card design tools interpret a backslash and `n` as a line break.
_ESCAPED_LINE_BREAK = re.compile(r" ?(?:\\r)?\\n ?")

# Three decimals are rejected, because `1.000` may mean 1000.
_WHOLE_NUMBER = re.compile(r"'?\+?([0-9]{1,9}(?:[.,][0-9]{0,2})?(?:E[+-][0-9]{2})?)")


def _normalize_heading(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text[:_EXCERPT_LENGTH].casefold())).removeprefix("card ")


def identify_extra_column(heading: str) -> str | None:
    normalized = _normalize_heading(heading)
    return next((column for column, headings in _EXTRA_COLUMNS.items() if normalized in headings), None)


def identify_columns(headings: list[str]) -> list[str | None]:
    """Return the column of each heading. A synonym applies only if the standard name is absent."""
    normalized = list(map(_normalize_heading, headings))
    column_by_synonym = {
        synonym: column
        for column, synonyms in _SYNONYMS.items()
        if column not in normalized
        for synonym in synonyms
    }
    return [heading if heading in COLUMNS else column_by_synonym.get(heading) for heading in normalized]


def is_header(cells: list[str]) -> bool:
    return len(set(identify_columns(cells)) - {None}) >= 3


def quote_excerpt(text: str) -> str:
    return repr(text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH] + "…")


def parse_number(text: str, minimum: int = 0, maximum: int = MAX_NUMBER) -> int:
    match = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", text[:_EXCERPT_LENGTH]))
    number = float(match[1].replace(",", ".")) if match else -1.0
    if not (number.is_integer() and minimum <= number <= maximum):
        problem = f"{quote_excerpt(text)} is not" if text else "it is empty, and must be"
        raise InputError(f"{problem} a whole number from {minimum} to {maximum}")
    return int(number)


def split_type(text: str) -> tuple[str, str]:
    """Split a cell such as `Unit — Goblin` or `Unit (Goblin)` into its type and its subtype."""
    type, *subtype = re.split(r" ?[-–—:(] ?", text[: 2 * _EXCERPT_LENGTH], maxsplit=1)
    return (type, subtype[0].rstrip(")")) if subtype and type.casefold() in list(CardType) else (text, "")


def parse_type(text: str) -> CardType:
    word = unicodedata.normalize("NFKC", text[:_EXCERPT_LENGTH]).casefold()
    if word in list(CardType):
        return CardType(word)
    matches = get_close_matches(word, list(CardType), n=1)
    hint = f"did you mean {matches[0]}?" if matches else f"use {', '.join(CardType)}"
    raise InputError(f"{quote_excerpt(text)} is not a card type; {hint}" if text else f"it is empty; {hint}")


def parse_text(text: str, column: str) -> str:
    if column != "picture":  # a Windows path holds backslashes
        text = "\n".join(filter(None, _ESCAPED_LINE_BREAK.sub("\n", text).split("\n")))
    if len(text) <= 3 * MAX_LENGTHS[column]:  # composing a long run of accents takes quadratic time
        text = unicodedata.normalize("NFC", text)
    if len(text) > MAX_LENGTHS[column]:
        raise InputError(f"it has {len(text)} characters, and the maximum is {MAX_LENGTHS[column]}")
    if column != "ability":
        return text.replace("\n", " ")
    if (count := len(list(split_clauses(text)))) > MAX_CLAUSES:
        raise InputError(f"it has {count} abilities or lines, and the maximum is {MAX_CLAUSES}")
    return text


def parse_colour(text: str) -> str:
    """Return `#rrggbb` for a colour's name or hexadecimal code."""
    code = _COLOURS.get(text.casefold(), text.casefold()).removeprefix("#")
    if not re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", code):
        raise InputError(
            f"{quote_excerpt(text)} is neither a code such as #1d5bb0 nor one of {', '.join(_COLOURS)}"
        )
    return "#" + (code if len(code) == 6 else "".join(digit * 2 for digit in code))


def parse_focus(text: str) -> tuple[float, float]:
    """Return the percentages from the left and from the top, for text such as `top left` or `30 %, 20 %`."""
    words = re.findall(r"[a-z]+|[0-9.]+", text[:_EXCERPT_LENGTH].casefold())
    if len(words) == 2 and all(word.isdecimal() and int(word) <= 100 for word in words):
        return float(words[0]), float(words[1])
    if not words or not set(words) <= {"left", "right", "top", "bottom", "centre", "center", "middle"}:
        raise InputError(f"{quote_excerpt(text)} is neither a side, such as top left, nor two percentages")
    return 50 + 50 * (("right" in words) - ("left" in words)), 50 + 50 * (
        ("bottom" in words) - ("top" in words)
    )
