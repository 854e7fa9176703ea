"""Timings of the `attrition` command, including process start-up."""

from benchmarks.support.server import Server
from benchmarks.ten_times import features
from benchmarks.ten_times.features import Feature, Timings
from benchmarks.ten_times.inputs import Inputs
from benchmarks.timing import ATTRITION_ARGUMENTS, create_python_workload, measure_min_seconds


def measure_features(inputs: Inputs) -> Timings:
    scale, seed = inputs.scale, inputs.seed
    commands = {
        Feature.REPLAY: "replay " + " ".join(path.name for path in inputs.record_paths),
        Feature.SCAN_LARGE: f"scan {inputs.large_photo_path.name}",
        Feature.SCAN_MANY: "scan " + " ".join(path.name for path in inputs.photo_paths),
        Feature.PRINT_DECK: "print deck --only " + ",".join(["cards"] * scale),
        Feature.SIMULATE: "simulate --red edmund --black lorenzo "
        f"--wars {features.SIMULATED_WAR_COUNT * scale} --seed {seed}",
        Feature.CHECK_CSV: f"zones check {inputs.csv_path.name}",
        Feature.CHECK_XLSX: f"zones check {inputs.xlsx_path.name}",
        Feature.PRINT_ZONES: f"print zones {inputs.csv_path.name}",
        Feature.SIMULATE_ZONES: f"zones simulate --games {features.ZONES_GAME_COUNT * scale} --seed {seed}",
    }
    if scale == 1:
        commands |= {Feature.PRINT_ORDERS: "print orders", Feature.PRINT_KIT: "print kit"}
    for feature, command in commands.items():
        yield (
            feature,
            measure_min_seconds(
                create_python_workload(inputs.directory, *ATTRITION_ARGUMENTS, *command.split()),
                budget_seconds=1.5,
            ),
        )
    yield Feature.START, measure_min_seconds(lambda: Server(inputs.data_directory).kill(), budget_seconds=1.5)
