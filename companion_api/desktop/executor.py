"""The executor port, on a thread pool with a bounded queue."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor

from companion_api.common.errors import BusyError
from companion_api.common.limits import MAX_PENDING_JOBS
from companion_api.common.ports import Executor


class BoundedExecutor(Executor):
    def __init__(self, thread_count: int) -> None:
        self._pool = ThreadPoolExecutor(thread_count, "worker")
        self._slots = threading.BoundedSemaphore(MAX_PENDING_JOBS)

    async def run[*Arguments, Result](
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        if not self._slots.acquire(blocking=False):
            raise BusyError("The laptop is busy. Try again in a moment.")
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, function, *arguments)
        finally:
            self._slots.release()

    async def run_async[*Arguments, Result](
        self, function: Callable[[*Arguments], Coroutine[object, None, Result]], *arguments: *Arguments
    ) -> Result:
        def run_to_completion() -> Result:
            # The scanner is slow to import, so it loads on first use, and on a worker thread.
            from scanner.backend import run_sync

            return run_sync(function(*arguments))

        return await self.run(run_to_completion)
