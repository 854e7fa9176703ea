"""Runs functions that release the GIL on several threads, one of which is the thread that awaits them."""

from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread


class TaskQueue[Result]:
    """Waking a thread takes as long as a small task, so an awaiting thread runs pending tasks itself."""

    def __init__(self, thread_count: int) -> None:
        self._pending = SimpleQueue[tuple[Callable[[], Result], Future[Result]]]()
        # A `ThreadPoolExecutor` would refuse tasks from other threads once the main thread has ended.
        for _ in range(thread_count - 1):
            Thread(target=self._run_worker, name="scanner", daemon=True).start()

    def submit(self, task: Callable[[], Result]) -> Awaitable[Result]:
        """Awaiting the result blocks the thread, and never suspends the coroutine."""
        future = Future[Result]()
        self._pending.put((task, future))
        return self._wait_for_result(future)

    async def _wait_for_result(self, future: Future[Result]) -> Result:
        with suppress(Empty):
            while not future.done():
                self._run_next_task(block=False)
        return future.result()

    def _run_worker(self) -> None:
        while True:
            self._run_next_task(block=True)

    def _run_next_task(self, *, block: bool) -> None:
        task, future = self._pending.get(block)
        try:
            future.set_result(task())
        except BaseException as error:
            future.set_exception(error)
