"""A user's picture for the card backs, and its crop."""

from dataclasses import dataclass

from attrition_tabletop.errors import InputError
from print.choices import MAX_ZOOM
from print.pdf.jpeg import Jpeg

Box = tuple[float, float, float, float]
"""The x and y of the lower left corner, the width and the height."""


@dataclass(frozen=True)
class BackPicture:
    jpeg: Jpeg
    focus_x: float = 50
    """The percentage of the cropped width that is taken from the left edge."""
    focus_y: float = 50
    """The percentage of the cropped height that is taken from the top edge."""
    zoom: float = 1

    def __post_init__(self) -> None:
        for focus in (self.focus_x, self.focus_y):
            if not 0 <= focus <= 100:
                raise InputError(f"the focus must be from 0 to 100, not {focus:g}")
        if not 1 <= self.zoom <= MAX_ZOOM:
            raise InputError(f"the zoom must be from 1 to {MAX_ZOOM}, not {self.zoom:g}")

    def compute_box(self, area: Box) -> Box:
        """Return the box in which the whole picture is drawn, undistorted, so that it covers `area`."""
        (x, y, area_width, area_height), (width_pixels, height_pixels) = area, self.jpeg.size_pixels
        scale = self.zoom * max(area_width / width_pixels, area_height / height_pixels)
        width, height = width_pixels * scale, height_pixels * scale
        left = x - (width - area_width) * self.focus_x / 100
        bottom = y - (height - area_height) * (1 - self.focus_y / 100)
        return left, bottom, width, height
