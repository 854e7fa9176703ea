"""The positions of cards on a home printer's sheet."""

from dataclasses import dataclass
from typing import NamedTuple

from reportlab.lib.units import mm

from print.choices import Flip
from print.options import SAFE_MARGIN_PT, CardOptions, get_paper_size
from print.piece import BORDER_PT, CARD_HEIGHT, CARD_WIDTH

_RULER_WIDTH_PT = 1.1 * mm
_FOLD_GUTTER_PT = 2.5 * mm
"""The distance from the fold to the nearest bleed, so that the fold is trimmed off."""


class Slot(NamedTuple):
    """A card's centre and its anticlockwise rotation in degrees."""

    x: float
    y: float
    angle: int = 0


@dataclass(frozen=True)
class Sheet:
    """The grid shared by all pages, so that a stack of sheets can be cut at once."""

    width: float
    height: float
    card_width: float
    bleed: float
    fronts: tuple[Slot, ...]
    backs: tuple[Slot, ...]
    """One per front, on the next page or across the fold. Empty in the `fronts` layout."""

    @property
    def card_size(self) -> tuple[float, float]:
        """A card's width and height on the sheet, after rotation."""
        return (CARD_HEIGHT, self.card_width) if self.fronts[0].angle else (self.card_width, CARD_HEIGHT)

    @property
    def cuts(self) -> tuple[list[float], list[float]]:
        """The x coordinates of the vertical cuts, and the y coordinates of the horizontal cuts."""
        width, height = self.card_size
        return (
            sorted({round(slot.x + sign * width / 2, 3) for slot in self.fronts for sign in (-1, 1)}),
            sorted({round(slot.y + sign * height / 2, 3) for slot in self.fronts for sign in (-1, 1)}),
        )


def plan_sheet(options: CardOptions) -> Sheet:
    """Return the grid that fits the most cards."""
    width, height = get_paper_size(options.paper)
    card_width, bleed = CARD_WIDTH * options.width_ratio, options.bleed * mm
    if options.layout == "fold":
        margin = SAFE_MARGIN_PT + _RULER_WIDTH_PT
        area = width / 2 - _FOLD_GUTTER_PT - margin, height - 2 * margin
        grid = _find_densest_grid(area, card_width, bleed)
        half_width = max(slot.x for slot in grid) + (CARD_HEIGHT if grid[0].angle else card_width) / 2 + bleed
        fronts = _translate_slots(grid, width / 2 - _FOLD_GUTTER_PT - half_width, height / 2)
        # A vertical fold mirrors the sheet in the same way as a long-edge flip.
        backs = tuple(mirror_slot(slot, (width, height), "long") for slot in fronts)
        return Sheet(width, height, card_width, bleed, fronts, backs)

    right, up = (length * mm if options.layout == "duplex" else 0 for length in options.offset)
    # A back shifted by the offset must stay in the printable area, except for its white border.
    border = BORDER_PT * options.width_ratio if options.has_border else 0
    margin_x, margin_y = (SAFE_MARGIN_PT + max(_RULER_WIDTH_PT, abs(shift) - border) for shift in (right, up))
    grid = _find_densest_grid((width - 2 * margin_x, height - 2 * margin_y), card_width, bleed)
    fronts = _translate_slots(grid, width / 2, height / 2)
    if options.layout == "fronts":
        return Sheet(width, height, card_width, bleed, fronts, ())
    shifted_slots = _translate_slots(fronts, -right, -up)
    backs = tuple(mirror_slot(slot, (width, height), options.flip) for slot in shifted_slots)
    return Sheet(width, height, card_width, bleed, fronts, backs)


def mirror_slot(slot: Slot, page_size: tuple[float, float], flip: Flip) -> Slot:
    """Return the slot on the reverse of a portrait sheet that aligns with `slot` after flipping."""
    if flip == "long":
        return Slot(page_size[0] - slot.x, slot.y, -slot.angle % 360)
    return Slot(slot.x, page_size[1] - slot.y, (180 - slot.angle) % 360)


def _find_densest_grid(area: tuple[float, float], card_width: float, bleed: float) -> tuple[Slot, ...]:
    width, height = card_width + 2 * bleed, CARD_HEIGHT + 2 * bleed
    return max(_create_grid(area, width, height, 0), _create_grid(area, height, width, 90), key=len)


def _create_grid(
    area: tuple[float, float], cell_width: float, cell_height: float, angle: int
) -> tuple[Slot, ...]:
    """Return the slots that fit `area`, centred on the origin, in row-major order."""
    column_count, row_count = int(area[0] // cell_width), int(area[1] // cell_height)
    return tuple(
        Slot((column - (column_count - 1) / 2) * cell_width, ((row_count - 1) / 2 - row) * cell_height, angle)
        for row in range(row_count)
        for column in range(column_count)
    )


def _translate_slots(slots: tuple[Slot, ...], right: float, up: float) -> tuple[Slot, ...]:
    return tuple(Slot(slot.x + right, slot.y + up, slot.angle) for slot in slots)
