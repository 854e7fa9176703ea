"""Imposition: assigns pages to the sheets of a saddle-stitched booklet, and orders two-sided sheets."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.units import mm

from print.choices import Sides

CREEP_PT = 0.15 * mm
"""How far each folded sheet of office paper protrudes beyond the sheet around it."""


class Spread(NamedTuple):
    """One side of a sheet. `sheet_index` is 0 for the cover; page numbers start at 1."""

    sheet_index: int
    is_inside: bool
    left: int
    right: int

    @property
    def creep(self) -> float:
        """The shift of both pages toward the fold that keeps the booklet's outer margins aligned."""
        return self.sheet_index * CREEP_PT


def select_sides[Side](fronts_and_backs: Sequence[Side], sides: Sides) -> Sequence[Side]:
    """Return the `sides` in print order. `fronts_and_backs` has each sheet's front, then its back."""
    match sides:
        case "both":
            return fronts_and_backs
        case "fronts":
            return fronts_and_backs[::2]
        case "backs":
            return fronts_and_backs[1::2]
        case "reversed-backs":
            return fronts_and_backs[::-2]


def count_padding_pages(page_count: int) -> int:
    """Return the number of pages to insert before the back cover to fill the last sheet."""
    return -page_count % 4


def impose_pages(page_count: int) -> list[Spread]:
    """Return the spreads in print order. `page_count` must be a multiple of four."""
    return [
        spread
        for sheet_index in range(page_count // 4)
        for spread in (
            Spread(sheet_index, False, page_count - 2 * sheet_index, 2 * sheet_index + 1),
            Spread(sheet_index, True, 2 * sheet_index + 2, page_count - 2 * sheet_index - 1),
        )
    ]
