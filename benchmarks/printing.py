"""Times the print commands against a bare import of ReportLab. The kit's budget is ten times that import.

Run: python -m benchmarks.printing
"""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import ATTRITION_ARGUMENTS, create_python_workload, print_comparison
from companion_api.pdf_renderer import ReportLabRenderer
from print.jobs import PrintJob

COMMANDS = ["kit", "deck", "deck --only QS", "booklet", "orders"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        runs = {
            "import reportlab.platypus": create_python_workload(directory, "-c", "import reportlab.platypus")
        }
        runs |= {
            f"print {command}": create_python_workload(
                directory, *ATTRITION_ARGUMENTS, "print", *command.split()
            )
            for command in COMMANDS
        }
        print_comparison(runs, round_count=7)
        size = sum(path.stat().st_size for path in (directory / "attrition-kit").iterdir())
    print(f"The kit is {size / 1e6:.2f} MB (at most 3).")
    render_preview = ReportLabRenderer(is_calibrated=False).render_preview
    jobs = {
        "one card": PrintJob(only="QS"),
        "the deck": PrintJob(),
        "988 cards": PrintJob(only="cards " * 19),
    }
    print_comparison({f"preview {name}": partial(render_preview, job) for name, job in jobs.items()}, 3)


if __name__ == "__main__":
    main()
