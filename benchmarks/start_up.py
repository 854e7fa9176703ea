"""Compare the start-up time of `--help` and `replay` with `import click`. The limit is a ratio of 3.

Run: python -m benchmarks.start_up
"""

from pathlib import Path

from benchmarks.timing import ATTRITION_ARGUMENTS, create_python_workload, print_comparison

EXAMPLES_DIRECTORY = Path(__file__).parents[1] / "examples"


def main() -> None:
    workloads = {
        "import click": create_python_workload(EXAMPLES_DIRECTORY, "-c", "import click"),
        "attrition --help": create_python_workload(EXAMPLES_DIRECTORY, *ATTRITION_ARGUMENTS, "--help"),
        "attrition replay": create_python_workload(
            EXAMPLES_DIRECTORY, *ATTRITION_ARGUMENTS, "replay", "short.war"
        ),
    }
    print_comparison(workloads, round_count=15)


if __name__ == "__main__":
    main()
