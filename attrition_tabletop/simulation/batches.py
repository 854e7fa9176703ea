"""Batch execution on a process pool. The results do not depend on the number of processes."""

import logging
import os
from collections import deque
from collections.abc import Callable, Iterator

from attrition_tabletop.errors import InputError

logger = logging.getLogger(__name__)

MAX_JOB_COUNT = 61
"""The maximum number of worker processes that Python allows on Windows."""


def run_batches[T](
    play_batch: Callable[[int, int], T], total_count: int, jobs: int, batch_size: int = 500
) -> Iterator[tuple[int, T]]:
    """Yield `(game_count, play_batch(first_index, game_count))` for each batch of games, in order.

    `play_batch` must be picklable, and must derive its seed from `first_index`.
    """
    first_indices = range(0, total_count, batch_size)
    batches = ((first_index, min(batch_size, total_count - first_index)) for first_index in first_indices)
    jobs = min(jobs, len(first_indices[:MAX_JOB_COUNT]))
    logger.debug("Playing %d games: batch_size=%d, jobs=%d", total_count, batch_size, jobs)
    if jobs <= 1:
        yield from ((game_count, play_batch(first_index, game_count)) for first_index, game_count in batches)
        return

    # Imported here, because a host without processes, such as Pyodide, must be able to import this module.
    import pickle
    from concurrent.futures import Future, ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool

    try:
        # The pool would hang on a pickling error, so check first.
        pickle.dumps(play_batch)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError("with jobs above 1, a strategy or bot must be a top-level function") from error
    pool = ProcessPoolExecutor(jobs, initializer=_initialize_worker)
    # The queue is bounded, so memory use does not grow with total_count.
    pending: deque[tuple[int, Future[T]]] = deque()
    try:
        for first_index, game_count in batches:
            pending.append((game_count, pool.submit(play_batch, first_index, game_count)))
            if len(pending) > 2 * jobs:
                finished_count, future = pending.popleft()
                yield finished_count, future.result()
        yield from ((finished_count, future.result()) for finished_count, future in pending)
    except BrokenProcessPool:
        raise InputError(
            "a simulation process died: try one job to see why "
            '(a script that asks for more needs `if __name__ == "__main__":`)'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _initialize_worker() -> None:
    """Make this worker exit silently on SIGINT, even in an infinite loop, and when its parent exits.

    The exit also unblocks the parent's wait for a result.
    """
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=exit_with_parent, daemon=True).start()
