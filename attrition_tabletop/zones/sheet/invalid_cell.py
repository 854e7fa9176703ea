"""A spreadsheet cell that has no usable value."""

from typing import NamedTuple


class InvalidCell(NamedTuple):
    """An error value, or a formula that has no value."""

    text: str
    message: str

    @staticmethod
    def from_error_value(text: str) -> InvalidCell:
        return InvalidCell(
            text,
            f"the spreadsheet took it for a formula, which gives the error {text[:20]!r}; "
            "correct the formula, or start a text with a word, as in 'Gets +1 attack'",
        )

    def __str__(self) -> str:
        return self.text
