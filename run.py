"""Run a command in the project's environment, which is created on first use.

    python run.py attrition serve
    python run.py pytest

uv selects the Python version in `.python-version` and installs the dependencies. If uv is not on the PATH,
pip installs it into `.bootstrap/`, which an externally managed Python (PEP 668) permits.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

PROJECT_DIRECTORY = Path(__file__).resolve().parent
BOOTSTRAP_DIRECTORY = PROJECT_DIRECTORY / ".bootstrap"


def find_uv() -> str:
    search_path = os.pathsep.join([str(BOOTSTRAP_DIRECTORY / "bin"), *os.get_exec_path()])
    path = shutil.which("uv", path=search_path)
    # A version manager's shim is on the PATH even when the selected Python has no uv.
    if path and subprocess.run([path, "--version"], capture_output=True).returncode == 0:
        return path
    options = ["--quiet", "--upgrade", "--root-user-action=ignore", "--target", str(BOOTSTRAP_DIRECTORY)]
    if subprocess.run([sys.executable, "-m", "pip", "install", *options, "uv"]).returncode:
        sys.exit("pip could not install uv. Install it from https://docs.astral.sh/uv/ and run this again.")
    return str(BOOTSTRAP_DIRECTORY / "bin" / "uv")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    command = [find_uv(), "run", "--project", str(PROJECT_DIRECTORY), *sys.argv[1:]]
    if sys.platform == "win32":
        # Windows cannot replace a process, and sends Ctrl+C to the child itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)


if __name__ == "__main__":
    main()
