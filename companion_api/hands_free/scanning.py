"""The companion's only access to the scanner for photos. It is slow to import, so it loads lazily."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from attrition_tabletop.core.cards import Card
from attrition_tabletop.marks import get_zones_id_by_mark
from companion_api.common.limits import BACKGROUND_CORE_COUNT
from companion_api.tables.table import AnyTable

if TYPE_CHECKING:
    from scanner import DeckEstimate, Scan

_is_loaded = False


async def load_scanner() -> None:
    global _is_loaded
    if _is_loaded:
        return
    import numpy as np

    from scanner.detection.pipeline import scan_async
    from scanner.networks import use_cores

    use_cores(BACKGROUND_CORE_COUNT)
    await scan_async(np.zeros((240, 320, 3), np.uint8))
    _is_loaded = True


def get_deck_estimate(table: AnyTable) -> DeckEstimate:
    """Return what the camera and the photos of a Campaign's table have shown of its deck."""
    from scanner import DeckEstimate

    deck: DeckEstimate = table.attachments.setdefault("deck", DeckEstimate())
    deck.convention = table.state.indices
    return deck


async def _scan_photo(
    photo: bytes, possible: Collection[Card] | None = None, deck: DeckEstimate | None = None
) -> Scan:
    from scanner.detection.pipeline import scan_async

    await load_scanner()
    return await scan_async(photo, possible=possible, deck=deck)


async def detect_cards(
    photo: bytes, possible: Collection[Card] | None, table: AnyTable
) -> tuple[list[Card], list[list[Card]]]:
    """Return the confidently detected cards, and the candidates for each uncertain one."""
    result = await _scan_photo(photo, possible, get_deck_estimate(table))
    return [sighting.card for sighting in result.cards], [list(doubt.candidates) for doubt in result.unsure]


async def detect_qr_codes(photo: bytes) -> list[str]:
    from scanner.backend import get_backend
    from scanner.detection.qr_codes import read_qr_codes

    return read_qr_codes((await get_backend().decode_photo(photo)).pixels)


async def detect_zones_ids(photo: bytes) -> list[int]:
    """Return the ids of the Zones cards in `photo`, the largest mark first."""
    marks = sorted((await _scan_photo(photo)).marks, key=lambda mark: -mark.size)
    return list(dict.fromkeys(id for mark in marks if (id := get_zones_id_by_mark(mark.number))))
