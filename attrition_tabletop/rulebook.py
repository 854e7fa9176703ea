"""The rule text, shared by the booklet and the companion."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from attrition_tabletop import words

_FIGURE_PATTERN = re.compile(r"!\[[^\]]*\]\([^)]*\) ?")


@dataclass(frozen=True)
class Part:
    key: str
    title: str
    markdown: str
    """The body after the title. Each image refers to a figure of the booklet."""

    @property
    def text(self) -> str:
        """The Markdown without the figures."""
        return _FIGURE_PATTERN.sub("", self.markdown).strip()


@cache
def load_parts() -> tuple[Part, ...]:
    """Return the seven parts of the rules, then the parts on the companion and the credits."""
    return tuple(map(_read_part, sorted(words.DIRECTORY.glob("rules/*.md"))))


def _read_part(path: Path) -> Part:
    heading, _, markdown = path.read_text(encoding="utf-8").partition("\n")
    return Part(path.stem.partition("-")[2], heading.removeprefix("# "), markdown.strip())
