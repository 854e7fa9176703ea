"""The geometry of the unfolded tuck box."""

from dataclasses import dataclass

from reportlab.lib.units import mm

from attrition_tabletop.errors import InputError
from print.choices import STACK_RANGE_MM, Size
from print.piece import CARD_HEIGHT, CARD_WIDTH, WIDTH_RATIOS

_CLEARANCE_PT = 1.5 * mm
_TAB_WIDTH_PT = 11 * mm
_TAPER_PT = 3 * mm

Point = tuple[float, float]


@dataclass(frozen=True)
class BoxNet:
    """Side, front, side and back panels and a glue tab. The origin is the first side's lower left corner."""

    depth: float
    width: float = CARD_WIDTH + _CLEARANCE_PT
    height: float = CARD_HEIGHT + _CLEARANCE_PT

    @staticmethod
    def from_stack(stack_mm: float, size: Size = "poker") -> BoxNet:
        minimum, maximum = STACK_RANGE_MM
        if not minimum <= stack_mm <= maximum:
            raise InputError(f"the stack must be from {minimum} to {maximum} mm, not {stack_mm:g}")
        return BoxNet(stack_mm * mm + _CLEARANCE_PT, CARD_WIDTH * WIDTH_RATIOS[size] + _CLEARANCE_PT)

    @property
    def creases(self) -> tuple[float, float, float, float]:
        """The x coordinates of the front panel's two edges, then the back panel's."""
        depth, width = self.depth, self.width
        return depth, depth + width, 2 * depth + width, 2 * (depth + width)

    @property
    def tab_width(self) -> float:
        return min(_TAB_WIDTH_PT, self.depth - 1 * mm)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top. Only the lid has a tuck flap, because the bottom is glued."""
        return 0, -self.depth, self.creases[3] + self.tab_width, self.height + self.depth + _TAB_WIDTH_PT

    def trace_outline(self) -> list[Point]:
        """Return the cut polygon clockwise from the origin, without the thumb notch."""
        (a, b, c, d), top, depth = self.creases, self.height, self.depth
        lid_y, flap_height = top + depth, min(depth, 14 * mm)

        def trace_tab(start: float, end: float, base: float, tip: float) -> list[Point]:
            taper = min(_TAPER_PT, abs(end - start) / 4) * (1 if end > start else -1)
            return [(start, base), (start + taper, tip), (end - taper, tip), (end, base)]

        return [
            (0, 0),
            *trace_tab(0, a, top, top + flap_height),
            *trace_tab(b, c, top, top + flap_height),
            *trace_tab(c, d, lid_y, lid_y + _TAB_WIDTH_PT),
            *[(y, x) for x, y in trace_tab(top, 0, d, d + self.tab_width)],
            *trace_tab(d, c, 0, 1 * mm - depth),
            *trace_tab(c, b, 0, -flap_height),
            *[(b, -depth), (a, -depth)],
            *trace_tab(a, 0, 0, -flap_height),
        ]

    def list_folds(self) -> list[tuple[float, float, float, float]]:
        (a, b, c, d), top, lid_y = self.creases, self.height, self.height + self.depth
        horizontal = [(0, 0, d, 0), (0, top, a, top), (b, top, d, top), (c, lid_y, d, lid_y)]
        return [*horizontal, *((x, 0, x, top) for x in self.creases)]
