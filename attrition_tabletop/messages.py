"""Messages as typed values, which are formatted only when they are displayed."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class MessageKey(StrEnum):
    """Base class of message catalogues. Each member's value is its `str.format` template."""


class Message(NamedTuple):
    """`str` renders it. A parameter may be another `Message`; text in a parameter is never a template."""

    key: MessageKey
    parameters: Mapping[str, object] = {}

    def __str__(self) -> str:
        return self.key.value.format_map(self.parameters)


class Quantity(NamedTuple):
    """A message parameter that renders as a number and a noun that agrees with it."""

    number: int
    noun: str

    def __str__(self) -> str:
        return format_count(self.number, self.noun)


def format_count(number: int, noun: str, plural: str = "") -> str:
    """Return text such as `1 card` or `2,000 cards`. `plural` defaults to `noun` + `s`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def spell_number(number: int) -> str:
    """Return `number` as a word if it is from 0 to 10, otherwise in digits."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[number] if number < len(words) else str(number)


def spell_count(number: int, noun: str) -> str:
    """Return text such as `one card` or `three cards`."""
    return f"{spell_number(number)} {noun}{'' if number == 1 else 's'}"
