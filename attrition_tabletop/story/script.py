"""The story's text, stored in `words/story/`. In it, `*asterisks*` mark italics."""

from typing import Any

from attrition_tabletop.words import read_words


def load_script(name: str) -> dict[str, Any]:
    """Return the script called `name`: `chapters`, or a commander's key."""
    return read_words(f"story/{name}")
