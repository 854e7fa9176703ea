import json
import os
import signal
import subprocess
import sys
from concurrent import futures

import pytest

from attrition_tabletop import InputError, simulate
from attrition_tabletop.simulation.batches import run_batches


def build_command(start_method):
    """Return the command line of `attrition simulate`. Windows and macOS use the "spawn" start method."""
    program = (
        f"import multiprocessing, signal; multiprocessing.set_start_method({start_method!r}); "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from attrition_tabletop.cli import main; main()"
    )
    return [sys.executable, "-c", program, "simulate"]


def test_result_is_independent_of_job_count_with_spawn(tmp_path):
    stateful_strategy = tmp_path / "stateful.py"
    stateful_strategy.write_text(
        "import random\nseen = []\n"
        "def strategy(s):\n    seen.append(s)\n    return len(seen) % 2 * random.random()\n"
    )
    single_job_output, three_job_output = (
        subprocess.check_output(
            [*build_command("spawn"), "--json", "--wars", "600", "--red", stateful_strategy, "--jobs", jobs]
        )
        for jobs in "13"
    )
    assert single_job_output == three_job_output
    assert json.loads(single_job_output)["challenges"]["red"] > 0


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
@pytest.mark.parametrize("stop", ["Ctrl+C", "kill"])
def test_workers_exit_when_parent_is_interrupted_or_killed(tmp_path, start_method, stop):
    (blocking_strategy := tmp_path / "stuck.py").write_text(
        "import os, time\ndef strategy(s):\n    os.write(1, b'stuck\\n')\n    time.sleep(60)\n"
    )
    command = [*build_command(start_method), "--jobs", "2", "--red", blocking_strategy]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, process_group=0
    ) as process:
        assert process.stdout.readline() == process.stdout.readline() == b"stuck\n"
        if stop == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=30)  # the pipes close when the last worker has exited
    assert b"Traceback" not in errors


def test_unpicklable_strategy_is_rejected_with_multiple_jobs():
    with pytest.raises(InputError, match="must be a top-level function"):
        simulate(lambda situation: True, "marcel", 600, jobs=2)


def test_job_count_is_capped_at_windows_limit(monkeypatch):
    requested_job_counts = []
    monkeypatch.setattr(
        futures,
        "ProcessPoolExecutor",
        lambda jobs, initializer: requested_job_counts.append(jobs) or futures.ThreadPoolExecutor(1),
    )
    assert sum(count for count, _ in run_batches(max, 100, jobs=128, batch_size=1)) == 100
    assert requested_job_counts == [61]
