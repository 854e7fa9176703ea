"""The paths of the bundled drawings."""

from functools import cache
from pathlib import Path

from attrition_tabletop.zones.cards import Card
from attrition_tabletop.zones.game import ZONE_NAMES

ART_DIRECTORY = Path(__file__).parent / "art"
ZONE_PICTURES = tuple(ART_DIRECTORY / f"{name.removeprefix('the ').lower()}.svg" for name in ZONE_NAMES)
PICTURE_FORMATS = ("PNG", "JPEG", "WEBP")


def get_picture_path(card: Card) -> Path:
    """Return the picture file of `card`, or else the emblem of its type."""
    return card.picture if isinstance(card.picture, Path) else ART_DIRECTORY / "types" / f"{card.type}.svg"


@cache
def list_drawings() -> dict[str, Path]:
    """Return the path of each bundled drawing, by the name that a sheet uses."""
    return {path.stem: path for path in sorted(ART_DIRECTORY.glob("*.svg"))}
