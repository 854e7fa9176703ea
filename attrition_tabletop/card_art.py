"""The deck's art as SVG, composed from the files in `art/` for both print and the companion.

A face is 635 by 889 units of 0.1 mm.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from attrition_tabletop import palette
from attrition_tabletop.core.cards import Card, Rank, Side, Suit
from attrition_tabletop.errors import InputError
from attrition_tabletop.words import read_words

_ART_DIRECTORY = Path(__file__).with_name("art")
_DECK_TEXT = read_words("deck")

FACE_WIDTH_UNITS, FACE_HEIGHT_UNITS = 635, 889
_ROTATE_180 = f"rotate(180 {FACE_WIDTH_UNITS / 2} {FACE_HEIGHT_UNITS / 2})"
_JUMBO_ILLUSTRATION_SCALE = 0.39

# Pip positions on a number card: (column, row), each from -1 to 1.
_CORNER_PIPS = [(-1, -1.0), (1, -1.0), (-1, 1.0), (1, 1.0)]
_SIX_PIPS = [*_CORNER_PIPS, (-1, 0.0), (1, 0.0)]
_EIGHT_PIPS = [*_CORNER_PIPS, *((column, row / 3) for column in (-1, 1) for row in (-1, 1))]
PIP_POSITIONS: dict[Rank, list[tuple[int, float]]] = {
    Rank.TWO: [(0, -1), (0, 1)],
    Rank.THREE: [(0, -1), (0, 0), (0, 1)],
    Rank.FOUR: _CORNER_PIPS,
    Rank.FIVE: [*_CORNER_PIPS, (0, 0)],
    Rank.SIX: _SIX_PIPS,
    Rank.SEVEN: [*_SIX_PIPS, (0, -0.5)],
    Rank.EIGHT: [*_SIX_PIPS, (0, -0.5), (0, 0.5)],
    Rank.NINE: [*_EIGHT_PIPS, (0, 0)],
    Rank.TEN: [*_EIGHT_PIPS, (0, -2 / 3), (0, 2 / 3)],
}


@dataclass(frozen=True)
class Back:
    key: str
    name: str
    blurb: str


class Caption(NamedTuple):
    """A text line centred on (x, y), at most `width` wide, optionally rotated 180° about the card centre."""

    text: str
    x: float
    y: float
    size: float
    width: float
    is_rotated: bool = False


BACKS = {key: Back(key, **fields) for key, fields in _DECK_TEXT["backs"].items()}
DEFAULT_BACK = next(iter(BACKS))


def get_nickname(card: Card) -> str:
    """Return the card's name in the story, such as `Curd-cutters` or `The Marshal`."""
    names: dict[str, str] = _DECK_TEXT["nicknames"]
    return names.get(card.code) or names[card.rank.symbol]


def list_captions(card: Card) -> tuple[Caption, ...]:
    """Return the card's captions. A number card names its army, for decks printed without colour."""
    name, army = get_nickname(card).upper(), f"{card.side.upper()} ARMY"
    if card.rank is Rank.ACE:
        return Caption(name, 324, 678, 25, 228), Caption(army, 304, 94, 21, 240)
    if card.rank in PIP_POSITIONS:
        upright = Caption(f"{card.side.upper()} · {name}", 304, 164, 19, 270)
        return upright, upright._replace(is_rotated=True)
    upright = Caption(name, 158, 452, 22, 196)
    return upright, upright._replace(is_rotated=True)


def list_jumbo_captions(card: Card) -> tuple[Caption, ...]:
    """Return the captions of a face with jumbo indices: the army and the nickname, between index and mark."""
    upright = (
        Caption(card.side.upper(), 345, 104, 58, 190),
        Caption(get_nickname(card).upper(), 345, 150, 22, 200),
    )
    return *upright, *(caption._replace(is_rotated=True) for caption in upright)


def get_suit_colour(suit: Suit, *, four_colour: bool = False) -> str:
    if four_colour and suit in (Suit.DIAMONDS, Suit.CLUBS):
        return palette.ORANGE if suit is Suit.DIAMONDS else palette.BLUE
    return palette.RED if suit.side is Side.RED else palette.INK


def read_suit_svg(suit: Suit | str) -> str:
    return _read_svg(f"suits/{Suit(suit).value}")


def read_emblem_svg() -> str:
    return _read_svg("emblem")


def read_cover_svg() -> str:
    """Return the illustration on the booklet's cover and the box."""
    return _read_svg("cover")


def picture_svg(name: str) -> str:
    """Return the vignette called `name`, such as `boneyard`, `fog` or `reserve-red`."""
    return _read_svg(f"vignettes/{name}")


def read_back_svg(key: str = DEFAULT_BACK) -> str:
    """Return a card back. It has 180° symmetry, and its background bleeds 3 mm past the viewBox."""
    if key not in BACKS:
        raise InputError(f"there is no card back called {key!r}: choose from {', '.join(BACKS)}")
    return _read_svg(f"backs/{key}")


@cache
def render_card_svg(card: Card, *, four_colour: bool = False, for_print: bool = False) -> str:
    """Return a card face. `for_print` omits the captions and frees two corners for the scanner's marks."""
    corner = _translate_shapes(f"ranks/{card.rank.symbol}", 84, 48) + _render_pip(card.suit, 84, 208, 0.74)
    caption_svg = ""
    if not for_print:
        corner += _render_pip(card.suit, 541, 96, 0.9)
        caption_svg = "".join(map(_render_caption, list_captions(card)))
    colour = get_suit_colour(card.suit, four_colour=four_colour)
    return _render_face(colour, _render_illustration(card) + caption_svg, corner)


@cache
def render_jumbo_card_svg(card: Card) -> str:
    """Return a face for print, with indices of twice the usual size around a reduced illustration."""
    rank = f'<g transform="translate(136 46) scale(2)">{_read_shapes(f"ranks/{card.rank.symbol}")}</g>'
    x, y = FACE_WIDTH_UNITS / 2, FACE_HEIGHT_UNITS / 2
    transform = f"translate({x} {y}) scale({_JUMBO_ILLUSTRATION_SCALE}) translate({-x} {-y})"
    illustration = f'<g transform="{transform}">{_render_illustration(card)}</g>'
    return _render_face(
        get_suit_colour(card.suit), illustration, rank + _render_pip(card.suit, 130, 350, 1.4)
    )


def _render_face(colour: str, illustration: str, corner: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {FACE_WIDTH_UNITS} {FACE_HEIGHT_UNITS}" '
        f'color="{colour}">'
        f'<rect width="{FACE_WIDTH_UNITS}" height="{FACE_HEIGHT_UNITS}" fill="{palette.WHITE}"/>'
        f'{illustration}<g class="solid">{_add_rotated_copy(corner)}</g></svg>'
    )


def _render_illustration(card: Card) -> str:
    if card.rank not in PIP_POSITIONS:
        directory = "aces" if card.rank is Rank.ACE else "courts"
        return _read_shapes("panel") + _read_shapes(f"{directory}/{card.code}") + _read_shapes("frame")
    scale = min(1.22, 1.3 - 0.04 * card.rank)
    pips = "".join(
        _render_pip(
            card.suit,
            FACE_WIDTH_UNITS / 2 + 96 * column,
            FACE_HEIGHT_UNITS / 2 + 192 * row,
            scale,
            has_holes=True,
        )
        for column, row in PIP_POSITIONS[card.rank]
    )
    mouse = _read_shapes("mouse") if card.rank is Rank.TWO else ""
    badge = _add_rotated_copy(_read_shapes(f"badge-{card.side}"))
    return _read_shapes("panel") + _read_shapes("holes") + badge + mouse + pips + _read_shapes("frame")


def _render_pip(suit: Suit, x: float, y: float, scale: float, *, has_holes: bool = False) -> str:
    """Return one pip, rotated 180° if it is in the lower half of the card."""
    angle = 180 if y > FACE_HEIGHT_UNITS / 2 else 0
    holes = _read_shapes("suits/holes") if has_holes else ""
    transform = f"translate({x:g} {y:g}) rotate({angle}) scale({scale:g})"
    return f'<g transform="{transform}">{_read_shapes(f"suits/{suit.value}")}{holes}</g>'


def _render_caption(caption: Caption) -> str:
    rotation = f' transform="{_ROTATE_180}"' if caption.is_rotated else ""
    length = min(caption.width, 0.66 * caption.size * len(caption.text))
    return (
        f'<text x="{caption.x}" y="{caption.y}" font-size="{caption.size}" textLength="{length:.0f}"'
        f'{rotation} lengthAdjust="spacingAndGlyphs" text-anchor="middle" fill="{palette.INK}" '
        f'font-family="DM Serif Display, Georgia, serif">{caption.text}</text>'
    )


def _translate_shapes(name: str, x: float, y: float) -> str:
    return f'<g transform="translate({x} {y})">{_read_shapes(name)}</g>'


def _add_rotated_copy(shapes: str) -> str:
    return f'{shapes}<g transform="{_ROTATE_180}">{shapes}</g>'


def _read_shapes(name: str) -> str:
    """Return the content of the file's <svg> element."""
    return _read_svg(name).partition(">")[2].rpartition("</svg>")[0]


@cache
def _read_svg(name: str) -> str:
    return (_ART_DIRECTORY / f"{name}.svg").read_text(encoding="utf-8")
