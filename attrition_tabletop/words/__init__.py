"""The game's text, stored as data files for both print and the companion."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DIRECTORY = Path(__file__).parent


@cache
def read_words(name: str) -> dict[str, Any]:
    """Return the parsed TOML file `name` in this directory, such as `drills` or `story/marcel`."""
    return tomllib.loads((DIRECTORY / f"{name}.toml").read_text("utf-8"))
