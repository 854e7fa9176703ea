"""The files that the laptop renders on request, and that a static site needs in advance."""

from collections.abc import Iterator
from typing import get_args

from attrition_tabletop import card_art
from companion_api.common.ports import Paper, PdfRenderer
from companion_api.http.routes.art import IconSize, get_svg_catalogue


def render_art(renderer: PdfRenderer) -> dict[str, bytes]:
    """Return the content of each URL under `art/`."""
    icons = {f"art/icon-{size}.png": renderer.render_icon(size) for size in IconSize}
    return icons | {f"art/{name}.svg": render().encode() for name, render in get_svg_catalogue().items()}


def render_downloads(renderer: PdfRenderer) -> Iterator[tuple[str, str, bytes]]:
    """Yield the API path, the file name and the content of each standard PDF download."""
    for paper in get_args(Paper.__value__):
        yield (
            f"/api/kit?paper={paper}",
            f"attrition-kit-{paper}.zip",
            renderer.render_kit(paper, card_art.DEFAULT_BACK),
        )
