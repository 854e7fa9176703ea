"""Validated options for cards and booklets."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple, get_args

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.card_art import BACKS, DEFAULT_BACK
from attrition_tabletop.errors import InputError
from print.back_picture import BackPicture
from print.choices import (
    HOME_LAYOUTS,
    MAX_BLEED_MM,
    MAX_OFFSET_MM,
    Edition,
    Flip,
    Layout,
    Paper,
    Sides,
    Size,
    Style,
)
from print.pdf.document import clip_to_box, draw_box
from print.piece import BLEED_PT, BORDER_PT, WIDTH_RATIOS, get_card_box

SAFE_MARGIN_PT = 5.2 * mm
"""Home printers cannot print within 5 mm of the paper's edge."""
_LINK = re.compile(r"(?=.{,200}$)https?://[\w.~:/?#@!$&()*+,;=%\[\]-]+", re.ASCII | re.IGNORECASE)


def get_paper_size(paper: Paper) -> tuple[float, float]:
    """Return the portrait width and height in points."""
    _validate_choice("paper", paper, get_args(Paper))
    return A4 if paper == "a4" else LETTER


class Offset(NamedTuple):
    """A printer's displacement of the back side in millimetres, as seen from the front side."""

    right: float = 0
    up: float = 0

    def validate(self) -> Offset:
        if not all(math.isfinite(length) and abs(length) <= MAX_OFFSET_MM for length in self):
            raise InputError(f"the offset must be at most {MAX_OFFSET_MM} mm on each axis, not {self}")
        return self

    def __str__(self) -> str:
        return f"{self.right:g},{self.up:g}"


NO_OFFSET = Offset()


@dataclass(frozen=True)
class CardOptions:
    paper: Paper = "a4"
    layout: Layout = "duplex"
    style: Style = "colour"
    back: str = DEFAULT_BACK
    flip: Flip = "long"
    bleed: float = 0
    """In millimetres, for the home layouts. At 0, adjacent cards share a cut line."""
    offset: Offset = NO_OFFSET
    size: Size = "poker"
    back_picture: BackPicture | None = None
    """Replaces `back`."""
    sides: Sides = "both"
    """For the `duplex` layout."""

    def __post_init__(self) -> None:
        _validate_choice("paper", self.paper, get_args(Paper))
        _validate_choice("layout", self.layout, get_args(Layout))
        _validate_choice("style", self.style, get_args(Style))
        _validate_choice("back", self.back, tuple(BACKS))
        _validate_choice("flip", self.flip, get_args(Flip))
        _validate_choice("size", self.size, get_args(Size))
        _validate_choice("sides", self.sides, get_args(Sides))
        if not 0 <= self.bleed <= MAX_BLEED_MM:
            raise InputError(f"the bleed must be from 0 to {MAX_BLEED_MM} mm, not {self.bleed:g}")
        self.offset.validate()

    @property
    def low_ink(self) -> bool:
        return self.style == "low-ink"

    @property
    def is_home_layout(self) -> bool:
        return self.layout in HOME_LAYOUTS

    @property
    def width_ratio(self) -> float:
        """The printed width of a card, as a fraction of `CARD_WIDTH`."""
        return WIDTH_RATIOS[self.size]

    @property
    def duplex_edge(self) -> Flip | None:
        return self.flip if self.layout == "duplex" and self.sides == "both" else None

    @property
    def has_border(self) -> bool:
        """Whether cards have a white border, which replaces the bleed when there is none."""
        return self.is_home_layout and not self.bleed

    @property
    def instructions(self) -> str:
        """How to print and assemble the output file."""
        if self.layout == "duplex":
            return f"Print on both sides, flipped on the {self.flip} edge, and cut from the fronts."
        if self.layout == "tts":
            return (
                "Import each pair as a custom deck: width 10, height 7, unique backs, the number in its name."
            )
        if self.layout == "fold":
            return "Fold on the dashed line with the pictures outside, glue, and cut when dry."
        if self.layout == "fronts":
            return "Print on one side, and cut from cross to cross."
        return "The bleed is included: do not let the shop add any."

    def clip_to_border(self, canvas: Canvas) -> None:
        """Clip to the inside of the white border, if the layout has one."""
        if self.has_border:
            clip_to_box(canvas, *get_card_box(-BORDER_PT), 2.5 * mm)

    def ground(self, canvas: Canvas, colour: str) -> None:
        """Fill the card's background, up to the edge of the bleed or the white border."""
        canvas.saveState()
        self.clip_to_border(canvas)
        draw_box(canvas, *get_card_box(BLEED_PT), fill=colour)
        canvas.restoreState()


@dataclass(frozen=True)
class BookOptions:
    paper: Paper = "a4"
    edition: Edition = "screen"
    flip: Flip = "long"
    low_ink: bool = False
    sides: Sides = "both"
    """For the `fold` edition."""
    companion_link: str = ""
    """The address of a published standalone app. The booklet prints it with a QR code."""

    def __post_init__(self) -> None:
        _validate_choice("paper", self.paper, get_args(Paper))
        _validate_choice("edition", self.edition, get_args(Edition))
        _validate_choice("flip", self.flip, get_args(Flip))
        _validate_choice("sides", self.sides, get_args(Sides))
        if self.companion_link and not _LINK.fullmatch(self.companion_link):
            raise InputError(
                "the companion's link must be an address such as https://example.org/attrition/, of at most "
                f"200 characters, not {self.companion_link[:40]!r}"
            )

    @property
    def duplex_edge(self) -> Flip | None:
        return self.flip if self.edition == "fold" and self.sides == "both" else None

    @property
    def instructions(self) -> str:
        """How to print and bind the output file."""
        if self.edition == "fold":
            return f"Print on both sides, flipped on the {self.flip} edge, and bind as the back cover says."
        return "This is in reading order. To fold and staple it, use the fold edition."


def _validate_choice(option_name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"unknown {option_name} {str(value)[:40]!r}: choose from {', '.join(choices)}")
