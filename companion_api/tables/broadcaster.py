"""Delivery of a table's events to its subscribers."""

import asyncio
from collections.abc import AsyncGenerator, Callable

HEARTBEAT_SECONDS = 5


class _Subscriber:
    """Keeps only the latest event of each name, so a slow client uses constant memory."""

    def __init__(self, pending_events: dict[str, str]) -> None:
        self.pending_events = pending_events
        self.wakeup = asyncio.Event()


class Broadcaster:
    def __init__(self) -> None:
        self._subscribers: set[_Subscriber] = set()
        self._retained_events: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._subscribers)

    def publish(self, name: str, data: str, *, is_retained: bool = False) -> None:
        """Send an event. A retained event also goes to later subscribers, until it is replaced."""
        if is_retained:
            self._retained_events[name] = data
        for subscriber in self._subscribers:
            subscriber.pending_events[name] = data
            subscriber.wakeup.set()

    def disconnect_all(self) -> None:
        """End every subscription. Clients that are still authorized reconnect."""
        while self._subscribers:
            self._subscribers.pop().wakeup.set()

    async def subscribe(self, serialize_snapshot: Callable[[], str]) -> AsyncGenerator[dict[str, str]]:
        """Yield batches of event data by name, starting with `table`. An empty batch is a heartbeat."""
        subscriber = _Subscriber({"table": serialize_snapshot(), **self._retained_events})
        self._subscribers.add(subscriber)
        loop = asyncio.get_running_loop()
        try:
            while subscriber in self._subscribers:
                events, subscriber.pending_events = subscriber.pending_events, {}
                subscriber.wakeup.clear()
                yield events
                heartbeat = loop.call_later(HEARTBEAT_SECONDS, subscriber.wakeup.set)
                await subscriber.wakeup.wait()
                heartbeat.cancel()
        finally:
            self._subscribers.discard(subscriber)
