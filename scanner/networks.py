"""The thread count of the two networks."""

import os

from scanner.backend import get_backend

# The networks are small: above four threads, scheduling costs more than it saves.
DEFAULT_THREAD_COUNT = min(4, os.process_cpu_count() or 1)


def use_cores(count: int) -> None:
    """Set the number of threads that one scan may use. A server that runs concurrent scans should pass 1."""
    get_backend().set_thread_count(count)
