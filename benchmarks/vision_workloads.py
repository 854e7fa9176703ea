"""Scanner workloads that run unchanged on the laptop and in Pyodide. They import only the scanner."""

import inspect
from typing import Any

from attrition_tabletop.war import War
from scanner.backend import get_backend
from scanner.detection.pipeline import scan_async
from scanner.tracking import Lookout, Tracker
from scanner.tracking.transcript import Transcript

FRAME_RATE = 10

_files: list[bytes] = []


async def store_files(files: list[bytes]) -> None:
    """Keep image files for the other functions, so that their transfer is not measured."""
    _files[:] = files


async def call_backend(calls: list[tuple[Any, ...]], round_count: int = 1) -> list[Any]:
    """Each call is a method's name and its arguments. Return the results of the last round."""
    for _ in range(round_count):
        results = [getattr(get_backend(), name)(*arguments) for name, *arguments in calls]
        results = [await result if inspect.isawaitable(result) else result for result in results]
    return results


async def decode_files() -> None:
    for file in _files:
        await get_backend().decode_photo(file)


async def scan_files() -> list[list[str]]:
    """Return the codes of the confidently detected cards in each stored file."""
    return [sorted(sighting.card.code for sighting in (await scan_async(file)).cards) for file in _files]


async def follow_film() -> list[str]:
    """Return the War record of the stored files as consecutive frames."""
    lookout, tracker = Lookout(), Tracker(War())
    for index, file in enumerate(_files):
        pixels, _ = await get_backend().decode_photo(file)
        if lookout.should_decode(time := index / FRAME_RATE):
            for look in await lookout.see_async(time, pixels):
                tracker.see(look)
    return list(Transcript(tracker).take_final_lines())
