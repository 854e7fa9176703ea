"""The frames of one phone at one table. No frame is saved."""

import asyncio
import math
from contextlib import suppress
from typing import Any

from companion_api.common.errors import BusyError
from companion_api.common.limits import MAX_FRAME_PIXELS
from companion_api.common.ports import Executor
from companion_api.games.campaigns.state import Setup, State
from companion_api.games.campaigns.view import View
from companion_api.hands_free.models import FrameResult, Outline
from companion_api.hands_free.scanning import get_deck_estimate
from companion_api.hands_free.synchronizer import TrackerSynchronizer
from companion_api.tables.table import Table
from scanner.backend import PixelLimit, get_backend
from scanner.tracking import Look, Lookout
from scanner.tracking.diagnostics import DiagnosticLog
from scanner.tracking.frames.aim import AimEstimator
from scanner.tracking.frames.framing import FramingEstimator

FRAME_LIMIT = PixelLimit(MAX_FRAME_PIXELS, "a frame may have at most the pixels of 1920 x 1080")
# The phone sends no frames while the image is still, but the tracker's timeouts must still run.
TICK_SECONDS = 0.5
MIN_FRAME_SECONDS = 0.08
# A camera that sends nothing is stopped after these times, with and without a client on its table.
IDLE_TIMEOUT_SECONDS, DISCONNECTED_TIMEOUT_SECONDS = 900, 30


class Camera:
    def __init__(self, table: Table[Setup, Any, State, View], camera_id: str, executor: Executor) -> None:
        self.id = camera_id
        self._table, self._executor = table, executor
        self._lookout, self._framing = Lookout(), FramingEstimator()
        self._aim = AimEstimator()
        # The same phone may return after it was locked for so long that its camera was stopped.
        previous_id, frame_time = table.attachments.get("stopped_camera", (None, math.inf))
        last_sight_time = frame_time if previous_id == camera_id else math.inf
        if "camera_log" not in table.attachments:
            table.attachments["camera_log"] = DiagnosticLog()
        self._log: DiagnosticLog = table.attachments["camera_log"]
        self._synchronizer = TrackerSynchronizer(
            table, executor, self._schedule_update, self._log, last_sight_time
        )
        self._result = FrameResult()
        self._lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._newest_frame = b""
        self._loop = asyncio.get_running_loop()
        self._frame_time = self._arrival_time = self._loop.time()
        self._timer = self._loop.call_later(TICK_SECONDS, self._handle_tick)

    async def process_frame(self, frame: bytes) -> FrameResult:
        """Return the previous result if `frame` is not needed, or a newer one arrives while it is queued."""
        time, previous_time = self._loop.time(), self._arrival_time
        self._arrival_time = time
        # A client that sends faster than a camera is replaying a video, so its timing says nothing.
        if not self._lookout.should_decode(time) and time - previous_time > MIN_FRAME_SECONDS:
            return self._result
        self._newest_frame = frame
        async with self._lock:
            if self._newest_frame is frame:
                self._newest_frame = b""
                (width, height), looks = await self._executor.run_async(self._observe_frame, time, frame)
                self._frame_time, self._result = time, self._create_result(looks[-1], width, height)
                if not self._timer.cancelled():
                    await self._synchronizer.update(time, looks)
        return self._result

    def stop(self) -> None:
        self._timer.cancel()
        # An open question stays, because its answer still corrects the record.
        self._synchronizer.show_deferred_questions()
        self._table.publish_notice("camera", None)
        del self._table.attachments["camera"]
        self._table.attachments["stopped_camera"] = self.id, self._frame_time

    async def export_log(self) -> bytes:
        async with self._lock:
            return await self._executor.run(self._log.export)

    async def _observe_frame(self, time: float, frame: bytes) -> tuple[tuple[int, int], list[Look]]:
        pixels, size = await get_backend().decode_photo(frame, FRAME_LIMIT)
        self._lookout.deck = get_deck_estimate(self._table)
        return size, await self._lookout.see_async(time, pixels)

    def _handle_tick(self) -> None:
        idle_seconds = self._loop.time() - self._frame_time
        self._timer = self._loop.call_later(TICK_SECONDS, self._handle_tick)
        timeout = IDLE_TIMEOUT_SECONDS if len(self._table.broadcaster) else DISCONNECTED_TIMEOUT_SECONDS
        if idle_seconds > timeout:
            self.stop()
        elif idle_seconds > TICK_SECONDS and not self._lock.locked():
            self._schedule_update()

    def _schedule_update(self) -> None:
        task = self._loop.create_task(self._update_without_frame(self._loop.time()))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _update_without_frame(self, time: float) -> None:
        async with self._lock:
            # If the executor's queue is full, the next tick retries.
            with suppress(BusyError):
                await self._synchronizer.update(time)

    def _create_result(self, look: Look, width: int, height: int) -> FrameResult:
        labels = [(sighting.card.symbol, True, sighting.corners) for sighting in look.cards]
        labels += [("?", False, doubt.corners) for doubt in look.unsure]
        outlines = [
            Outline(label=label, sure=sure, x=corner.x / width, y=corner.y / width, size=corner.size / width)
            for label, sure, corners in labels
            for corner in corners
        ]
        framing = self._framing.update(look)
        return FrameResult(
            outlines=outlines,
            framing=framing.name.lower(),
            advice=framing.value,
            aim=self._aim.update(look, width, height),
            is_resting=self._lookout.is_resting,
        )
