import subprocess
import sys
from threading import Barrier, get_ident

import pytest

from scanner.backend import run_sync
from scanner.native.task_queue import TaskQueue


def test_the_awaiting_thread_and_a_worker_run_tasks_at_the_same_time():
    queue, barrier = TaskQueue(2), Barrier(2, timeout=10)

    def get_thread_at_barrier():
        barrier.wait()
        return get_ident()

    results = [queue.submit(get_thread_at_barrier) for _ in range(2)]
    threads = set(map(run_sync, results))
    assert len(threads) == 2
    assert get_ident() in threads


@pytest.mark.parametrize("thread_count", [1, 3])
def test_an_error_reaches_only_the_caller_that_awaits_its_task(thread_count):
    queue = TaskQueue(thread_count)
    failure, success = queue.submit(lambda: 1 / 0), queue.submit(lambda: 7)
    assert run_sync(success) == 7
    with pytest.raises(ZeroDivisionError):
        run_sync(failure)


def test_a_thread_can_scan_after_the_main_thread_has_ended():
    script = """
import threading, numpy, scanner, scanner.networks

def scan_later():
    threading.main_thread().join()
    scanner.networks.use_cores(2)
    print(scanner.scan(numpy.zeros((360, 640, 3), numpy.uint8)).size)

threading.Thread(target=scan_later).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "(640, 360)"
