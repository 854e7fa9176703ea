"""Run every benchmark, each in a separate process: python -m benchmarks"""

import subprocess
import sys

BENCHMARK_COMMANDS = (
    "hands_free_streams --campaigns 50 --first 310000",
    "hands_free_streams --campaigns 100 --first 400000 --single",
    "hands_free_films --films 6 --first 320000",
    "hands_free_streams --campaigns 300 --first 150000 --blind",
    "hands_free_films --films 10 --first 611000 --wars 0",
    "hands_free_interruptions --wars 100 --first 630000",
    "hands_free_speed",
    "scan_accuracy",
    "scan_decks",
    "scan_generated 150",
    "scan_speed",
    "tap_latency",
    "long_career",
    "kills 200",
    "club_night --minutes 20",
    "tournament_kills",
    "tournament_speed",
    "accessibility",
    "printing",
    "start_up",
    "simulator",
    "monte_carlo",
    "engine_strength",
    "engine_strength --wars 200 --levels 1 2 3",
    "engine_calibration --wars 580",
    "engine_calibration --players matthias --wars 400",
    "review_speed",
    "zones 3000",
    "zones_balance",
    "zones_sets",
    "ten_times",
    "standalone",
    "standalone_kills 100",
    "standalone_vision",
    "standalone_photos",
    "standalone_campaign",
)

if __name__ == "__main__":
    has_failed = False
    for command in BENCHMARK_COMMANDS:
        print(f"\n== {command}", flush=True)
        has_failed |= subprocess.run([sys.executable, "-m", *f"benchmarks.{command}".split()]).returncode != 0
    sys.exit(has_failed)
