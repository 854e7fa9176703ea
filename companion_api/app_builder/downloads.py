"""Fetches the runtimes from npm, and the Python dependencies' WebAssembly builds from PyPI."""

import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path

from uv import find_uv_bin

from attrition_tabletop.errors import InputError

PYODIDE_PLATFORM = "wasm32-pyemscripten_2026_0"


def download_npm_packages(directory: Path, versions: dict[str, str]) -> None:
    """Install each package of `versions` in `directory / "node_modules"`."""
    npm = shutil.which("npm")
    if npm is None:
        raise InputError("build-app needs npm, which is not on the PATH. Install Node.js 26 from nodejs.org.")
    (directory / "package.json").write_text(json.dumps({"dependencies": versions}), "utf-8")
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--fetch-retries=1"]
    _run_installer([npm, "install", "--prefix", str(directory), *options], "npm")


def download_python_packages(directory: Path) -> None:
    """Install the project's dependencies for Pyodide in `directory`."""
    options = [
        "--quiet",
        "--python",
        sys.executable,
        "--python-platform",
        PYODIDE_PLATFORM,
        "--only-binary",
        ":all:",
    ]
    requirements = requires("attrition-tabletop") or []
    _run_installer(
        [find_uv_bin(), "pip", "install", *options, "--target", str(directory), *requirements], "Python"
    )


def _run_installer(command: list[str], registry_name: str) -> None:
    environment = os.environ | {"NO_COLOR": "1"}
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", env=environment)
    if result.returncode:
        cause = " ".join(result.stderr.split())[:300]
        raise InputError(f"build-app could not download from the {registry_name} package registry: {cause}")
