"""A load test on loopback: 50 tables and 150 HTTPS clients, with four of the tables hands-free.

Each keypad table sends about one action a second. Each hands-free table uploads a synthetic 720p video at
the page's maximum frame rate. When a Campaign or a video ends, its clients disconnect and new clients open
another table. The latency of the idle server is measured before and after, at the same total action rate.
Run: python -m benchmarks.club_night [--minutes 12]
"""

import asyncio
import subprocess
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import chain, count, takewhile
from random import Random
from statistics import quantiles
from typing import Self

import click
import cv2

from benchmarks.https_client import HttpsClient
from benchmarks.support.dealt_wars import deal_campaign_events, deal_war
from benchmarks.support.server import Server, run_server
from benchmarks.synthetic import decks
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import simulate_play
from benchmarks.synthetic.renderer import VideoRenderer

TABLE_COUNT = 50
HANDS_FREE_TABLE_COUNT = 4
SUBSCRIBERS_PER_TABLE = 3
ACTION_INTERVAL_SECONDS = 1.0
FRAMES_PER_SECOND = 11
VIDEO_SECONDS = 30
IDLE_SECONDS = 4
MEMORY_SAMPLE_COUNT = 6

_table_numbers = count()


def render_jpeg_frames() -> list[bytes]:
    scene = simulate_play(deal_war(1), PlayStyle(), Random(1))
    frames = VideoRenderer(scene, decks.render_printed_deck(), Random(1)).render_frames(FRAMES_PER_SECOND)
    return [
        cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
        for _, frame in takewhile(lambda timed_frame: timed_frame[0] < VIDEO_SECONDS, frames)
    ]


class TableSession:
    """One table, with a client that sends its input and clients that subscribe to its events."""

    def __init__(self, server: Server) -> None:
        self.server, self.number = server, next(_table_numbers)
        self.latencies: list[float] = []
        self.scheduled_frame_count = self.processed_frame_count = self.saved_revision = self.lost_count = 0
        self.received_revisions = [0] * SUBSCRIBERS_PER_TABLE

    async def connect(self) -> Self:
        self.client = await HttpsClient.connect(self.server)
        self.table_id = await self.client.open_table(f"Red {self.number}", f"Black {self.number}")
        indices = range(SUBSCRIBERS_PER_TABLE)
        self.subscribers = [
            await (await HttpsClient.connect(self.server)).subscribe(self.table_id) for _ in indices
        ]
        self.receive_tasks = [asyncio.create_task(self.receive_revisions(index)) for index in indices]
        return self

    async def receive_revisions(self, index: int) -> None:
        while True:
            self.received_revisions[index] = await self.subscribers[index].read_revision()

    async def send_actions(self, deadline: float, interval_seconds: float = ACTION_INTERVAL_SECONDS) -> None:
        random = Random(self.number)
        for revision, event in enumerate(deal_campaign_events(self.number)):
            await asyncio.sleep(random.uniform(0.5, 1.5) * interval_seconds)
            if time.monotonic() > deadline:
                break
            start_time = time.perf_counter()
            self.client.send_action(self.table_id, revision, event)
            await self.client.read_response()
            self.latencies.append(time.perf_counter() - start_time)

    async def send_frames(self, deadline: float, frames: list[bytes]) -> None:
        await asyncio.sleep(0.4 * (self.number % HANDS_FREE_TABLE_COUNT))
        start_time = time.monotonic()
        self.scheduled_frame_count = max(
            0, min(len(frames), int((deadline - start_time) * FRAMES_PER_SECOND))
        )
        while (
            index := int((time.monotonic() - start_time) * FRAMES_PER_SECOND)
        ) < self.scheduled_frame_count:
            await self.client.request_json(f"/tables/{self.table_id}/cameras/camera/frames", frames[index])
            self.processed_frame_count += 1
            await asyncio.sleep(start_time + (index + 1) / FRAMES_PER_SECOND - time.monotonic())

    async def disconnect(self) -> None:
        """Count as lost each acknowledged action that was not saved, and each that a subscriber missed."""
        await asyncio.sleep(2)
        self.saved_revision = (await self.client.request_json(f"/campaigns/{self.table_id}"))["revision"]
        await asyncio.sleep(0.5)
        self.lost_count = max(0, len(self.latencies) - self.saved_revision)
        self.lost_count += sum(max(0, self.saved_revision - revision) for revision in self.received_revisions)
        for task in self.receive_tasks:
            task.cancel()
        for client in (self.client, *self.subscribers):
            client.close()


async def run_sessions(
    deadline: float, session: TableSession, send_input: Callable[[TableSession, float], Awaitable[None]]
) -> list[TableSession]:
    """Run `session` and then new sessions, one at a time, until `deadline`. Return all of them."""
    await send_input(session, deadline)
    await session.disconnect()
    if time.monotonic() >= deadline:
        return [session]
    return [session, *await run_sessions(deadline, await TableSession(session.server).connect(), send_input)]


async def measure_memory_megabytes(server: Server, delay_seconds: float) -> float:
    await asyncio.sleep(delay_seconds)
    command = ["ps", "-o", "rss=", "-p", str(server.process.pid)]
    return int(await asyncio.to_thread(lambda: subprocess.check_output(command))) / 1024


async def measure_idle_latencies(server: Server) -> list[float]:
    session = await TableSession(server).connect()
    interval_seconds = ACTION_INTERVAL_SECONDS / (TABLE_COUNT - HANDS_FREE_TABLE_COUNT)
    await session.send_actions(time.monotonic() + IDLE_SECONDS, interval_seconds)
    await session.disconnect()
    return session.latencies


async def run_load_test(server: Server, frames: list[bytes], minutes: float) -> None:
    idle_latencies = await measure_idle_latencies(server)
    initial_sessions = [await TableSession(server).connect() for _ in range(TABLE_COUNT)]
    deadline, sample_seconds = time.monotonic() + 60 * minutes, 60 * minutes / MEMORY_SAMPLE_COUNT
    memory_samples = asyncio.gather(
        *(
            measure_memory_megabytes(server, sample_seconds * (index + 1))
            for index in range(MEMORY_SAMPLE_COUNT)
        )
    )
    send_frames = partial(TableSession.send_frames, frames=frames)
    runs = (
        run_sessions(
            deadline, session, send_frames if index < HANDS_FREE_TABLE_COUNT else TableSession.send_actions
        )
        for index, session in enumerate(initial_sessions)
    )
    sessions = list(chain.from_iterable(await asyncio.gather(*runs)))
    idle_latencies += await measure_idle_latencies(server)
    loaded_latencies = [latency for session in sessions for latency in session.latencies]
    loaded_ms, idle_ms = (
        1000 * quantiles(samples, n=20)[-1] for samples in (loaded_latencies, idle_latencies)
    )
    subscriber_count = TABLE_COUNT * SUBSCRIBERS_PER_TABLE
    print(f"{TABLE_COUNT} tables and {subscriber_count} phones for {minutes:g} min: {len(sessions)} games")
    print(
        f"{len(loaded_latencies):,} taps; {sum(session.processed_frame_count for session in sessions):,} of "
        f"{sum(session.scheduled_frame_count for session in sessions):,} frames read, which entered "
        f"{sum(session.saved_revision for session in sessions if session.scheduled_frame_count):,} actions; "
        f"{sum(session.lost_count for session in sessions)} lost"
    )
    print(
        f"95th-percentile tap: {loaded_ms:.1f} ms, idle {idle_ms:.1f} ms; "
        f"{loaded_ms / idle_ms:.1f}x (at most 5x)"
    )
    memory_text = ", ".join(f"{megabytes:.0f}" for megabytes in await memory_samples)
    print(f"Memory every {sample_seconds:g} s: {memory_text} MB (under 600)")


@click.command()
@click.option(
    "--minutes",
    type=click.FloatRange(0.1, 240),
    default=0.5,
    help="Duration. Use 10 or more to assess memory, which grows until the cache holds 100 tables.",
)
def main(minutes: float) -> None:
    """Measure the latency, data loss and memory of a server with 50 active tables."""
    frames = render_jpeg_frames()
    with run_server() as server:
        asyncio.run(run_load_test(server, frames, minutes))


if __name__ == "__main__":
    main()
