"""Routes for the pictures that the page shows. `attrition build-app` writes the same ones as files."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache, partial

from fastapi import APIRouter, Response

from attrition_tabletop import card_art, portraits
from attrition_tabletop.commanders import OPPONENTS
from attrition_tabletop.core.cards import DECK, Suit
from attrition_tabletop.zones.pictures import ART_DIRECTORY
from companion_api.common.errors import NotFoundError
from companion_api.http.dependencies import CurrentApplication

router = APIRouter()


class IconSize(IntEnum):
    APPLE = 180
    SMALL = 192
    LARGE = 512


@cache
def get_svg_catalogue() -> dict[str, Callable[[], str]]:
    """Return the function that renders each picture, by its path under `art/` without `.svg`."""
    return {
        "emblem": card_art.read_emblem_svg,
        "cover": card_art.read_cover_svg,
        **{f"cards/{card.code}": partial(card_art.render_card_svg, card) for card in DECK},
        **{f"suits/{suit.value}": partial(card_art.read_suit_svg, suit) for suit in Suit},
        **{f"backs/{key}": partial(card_art.read_back_svg, key) for key in card_art.BACKS},
        "backs/default": partial(card_art.read_back_svg, card_art.DEFAULT_BACK),
        **{f"zones/{path.stem}": partial(path.read_text, "utf-8") for path in ART_DIRECTORY.rglob("*.svg")},
        **{f"crests/{key}": partial(portraits.crest_svg, key) for key in OPPONENTS},
        **{
            f"portraits/{key}/{expression}": partial(portraits.portrait_svg, key, expression)
            for key in OPPONENTS
            for expression in portraits.EXPRESSIONS
        },
    }


def build_svg_response(svg: str) -> Response:
    return Response(svg, media_type="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


@router.get("/{name:path}.svg")
async def read_svg(name: str) -> Response:
    # A backup from a later version can name a back that this version lacks.
    if name.startswith("backs/") and name not in get_svg_catalogue():
        name = "backs/default"
    if name not in get_svg_catalogue():
        raise NotFoundError(f"There is no picture named {name[:80]!r}.")
    return build_svg_response(get_svg_catalogue()[name]())


@router.get("/icon-{pixels}.png")
async def read_icon(pixels: IconSize, application: CurrentApplication) -> Response:
    return Response(
        await application.executor.run(application.get_pdf_renderer().render_icon, pixels.value),
        media_type="image/png",
    )
