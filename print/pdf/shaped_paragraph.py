"""A paragraph with characters that the embedded fonts lack."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any
from unicodedata import category

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from print.pdf.shaping import Cluster, draw_clusters, is_right_to_left, measure_clusters, split_clusters

Clusters = list[Cluster]


class ShapedParagraph(Paragraph):
    """Supports the fonts, colours and line breaks of ReportLab's markup, but no bullets or indents."""

    def __init__(self, markup: str, style: ParagraphStyle) -> None:
        super().__init__(markup, style)
        self._sections: list[Clusters] = [[]]
        fragment: Any
        for fragment in self.frags:
            if hasattr(fragment, "lineBreak"):
                self._sections.append([])
            else:
                self._sections[-1] += split_clusters(fragment.text, fragment.fontName, fragment.textColor)
        # Each line, and whether its section runs from right to left.
        self._lines: list[tuple[Clusters, bool]] = []

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self._lines = [
            (line, is_right_to_left(section))
            for section in self._sections
            for line in _break_lines(section, width, self.style.fontSize)
        ]
        self.width, self.height = width, len(self._lines) * self.style.leading
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Any]:
        self.wrap(width, height)
        line_count = int(height // self.style.leading)
        if not 0 < line_count < len(self._lines):
            return []
        head, tail = copy(self), copy(self)
        sections = [line for line, _ in self._lines]
        head._sections, tail._sections = sections[:line_count], sections[line_count:]
        return [head, tail]

    def draw(self) -> None:
        size = self.style.fontSize
        for index, (line, is_rtl) in enumerate(self._lines):
            x = (self.width - measure_clusters(line, size)) * int(self.style.alignment) / 2
            draw_clusters(self.canv, line, x, self.height - size - index * self.style.leading, size, is_rtl)


def _break_lines(clusters: Clusters, width: float, size: float) -> Iterator[Clusters]:
    """Break at spaces, and inside a word that is wider than `width`, but not before punctuation."""
    line: Clusters = []
    for word in _split_before(clusters, lambda text: text == " "):
        is_too_wide = measure_clusters(word, size) > width
        parts = _split_before(word, lambda text: category(text[0])[0] != "P") if is_too_wide else [word]
        for part in parts:
            if line and measure_clusters(line + part, size) > width:
                yield line
                line = []
            line = line + part if line or part[0].text != " " else part[1:]
    yield line


def _split_before(clusters: Clusters, is_boundary: Callable[[str], bool]) -> list[Clusters]:
    parts: list[Clusters] = []
    for cluster in clusters:
        if not parts or is_boundary(cluster.text):
            parts.append([])
        parts[-1].append(cluster)
    return parts
