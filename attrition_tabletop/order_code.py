"""The payload of an order sheet's QR code: the setup of a Campaign.

`attrition:1:4:LFT:QW5h:QmVu` is format 1, Chapter IV, its modifiers by initial, and the players' names.
The names are in base64, so the payload is short and ASCII for any script.
"""

import re
import unicodedata
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass

from attrition_tabletop.campaign import CHAPTERS, MODIFIERS, Orders
from attrition_tabletop.errors import InputError

MAX_NAME_LENGTH = 60
_SCHEME = "attrition:"
_FORMAT_VERSION = 1
_NO_MODIFIERS = Orders()
_CODE_PATTERN = re.compile(
    rf"{_SCHEME}{_FORMAT_VERSION}:([1-4]?):(L?F?T?):([\w=-]{{0,320}}):([\w=-]{{0,320}})", re.ASCII
)
_OTHER_VERSION_PATTERN = re.compile(rf"{_SCHEME}(?!{_FORMAT_VERSION}:)\d+:")


@dataclass(frozen=True)
class OrderCode:
    chapter: int | None = None
    """1 to 4, or None for a custom combination of modifiers."""
    modifiers: Orders = _NO_MODIFIERS
    red: str = ""
    """The name of the player who is Red in the first War, or empty."""
    black: str = ""

    def __post_init__(self) -> None:
        if self.chapter is not None and self.modifiers != _get_chapter_orders(self.chapter):
            raise InputError(f"Chapter {self.chapter} is played with {_get_chapter_orders(self.chapter)}")
        for name in (self.red, self.black):
            if len(name) > MAX_NAME_LENGTH:
                raise InputError(f"the name {name[:20]!r}... is longer than {MAX_NAME_LENGTH} letters")
            if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
                raise InputError(f"the name {name!r} has a character that is not text")

    @staticmethod
    def for_chapter(number: int, red: str = "", black: str = "") -> OrderCode:
        return OrderCode(number, _get_chapter_orders(number), red, black)

    @staticmethod
    def parse(text: str) -> OrderCode:
        if not is_order_code(text):
            raise InputError("this QR code is not from an order sheet")
        if _OTHER_VERSION_PATTERN.match(text):
            raise InputError("this order sheet was printed by a later version: update to read it")
        malformed_error = InputError("the order sheet's code is damaged: print the sheet again")
        if not (match := _CODE_PATTERN.fullmatch(text.strip())):
            raise malformed_error
        chapter, initials, *encoded_names = match.groups()
        try:
            red, black = (urlsafe_b64decode(name).decode() for name in encoded_names)
        except ValueError:
            raise malformed_error from None
        modifiers = Orders(**{field: name[0] in initials for field, name in MODIFIERS.items()})
        return OrderCode(int(chapter) if chapter else None, modifiers, red, black)

    def __str__(self) -> str:
        initials = "".join(name[0] for name in self.modifiers.names)
        red, black = (urlsafe_b64encode(name.encode()).decode() for name in (self.red, self.black))
        return f"{_SCHEME}{_FORMAT_VERSION}:{self.chapter or ''}:{initials}:{red}:{black}"


def is_order_code(text: str) -> bool:
    """Return whether `text` has an order sheet's prefix. `OrderCode.parse` validates the rest."""
    return text.startswith(_SCHEME)


def _get_chapter_orders(number: int) -> Orders:
    if not 1 <= number <= len(CHAPTERS):
        raise InputError(f"there is no Chapter {number}: the chapters are 1 to {len(CHAPTERS)}")
    return CHAPTERS[number - 1].orders
