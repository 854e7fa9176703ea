"""The documents and their options. The command, the API and the page are all generated from this module.

It does not import ReportLab.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, get_type_hints

from attrition_tabletop.campaign import CHAPTERS, MODIFIERS, Orders
from attrition_tabletop.card_art import BACKS, DEFAULT_BACK
from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.core.cards import DECK
from attrition_tabletop.errors import InputError
from attrition_tabletop.glyphs import normalize_text
from attrition_tabletop.order_code import OrderCode
from print.choices import (
    AUTOMATIC_DUPLEX,
    DEFAULT_STACK_MM,
    HOME_LAYOUTS,
    IMAGE_LAYOUTS,
    MAX_BLEED_MM,
    MAX_OFFSET_MM,
    MAX_ZOOM,
    STACK_RANGE_MM,
    Edition,
    Flip,
    Layout,
    Paper,
    Sides,
    Size,
    Style,
)

DocumentName = Literal["kit", "deck", "booklet", "quick-start", "orders", "box", "calibrate"]
MAX_SELECTION_LENGTH = 10_000
MAX_ORDER_SHEET_COUNT = 100

_FIELDS_BY_MODIFIER = {"reserves": "limited_reserves", "fog": "fog_of_war", "total": "total_war"}
_CARD_GROUP_LABELS = {
    "cards": "All 52 playing cards",
    "rules": "The rules cards",
    "boneyard": "The Boneyard marker",
    "reserves": "The reserve tokens",
    "commanders": "All five commanders",
}


@dataclass(frozen=True)
class Option:
    """How a field of `PrintJob` is presented."""

    kind: Literal["choice", "choices", "cards", "number", "slider", "offset", "picture", "text", "link"]
    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    """The label of each value."""
    limits: tuple[float, float] | None = None
    step: float | None = None
    is_printer_setting: bool = False
    """Whether the option is about the printer, so that most users set it once or never."""


_PAPER = Option("choice", "Paper", "The paper in your printer.", {"a4": "A4", "letter": "Letter"})
_STYLE = Option(
    "choice",
    "Style",
    "Low ink is outlines, and suits a black-only printer. Jumbo has indices of twice the size.",
    {"colour": "Colour", "low-ink": "Low ink", "four-colour": "Four colours", "jumbo": "Jumbo"},
)
_SIZE = Option(
    "choice",
    "Card size",
    "Poker cards are 63.5 mm wide. Bridge cards are 57.2 mm wide, for smaller hands.",
    {"poker": "Poker", "bridge": "Bridge"},
)
_LAYOUT = Option(
    "choice",
    "Layout",
    "Sheets for a home printer, a PDF with one card a page, or PNG files for a shop or Tabletop Simulator.",
    {
        "duplex": "Both sides",
        "fronts": "Fronts only",
        "fold": "Fold and glue",
        "shop": "Print shop PDF",
        "mpc": "MakePlayingCards",
        "gamecrafter": "The Game Crafter",
        "tts": "Tabletop Simulator",
    },
)
_BACK = Option(
    "choice", "Back", "The design on the cards' backs.", {key: back.name for key, back in BACKS.items()}
)
_BACK_PICTURE = Option("picture", "Your own picture", "A picture for the backs, instead of a design.")
_FOCUS_X = Option(
    "slider",
    "Crop, left to right",
    "0 keeps the picture's left edge, 100 its right.",
    limits=(0, 100),
    step=5,
)
_FOCUS_Y = Option(
    "slider",
    "Crop, top to bottom",
    "0 keeps the picture's top edge, 100 its bottom.",
    limits=(0, 100),
    step=5,
)
_ZOOM = Option("slider", "Zoom", "1 keeps as much of the picture as fits.", limits=(1, MAX_ZOOM), step=0.1)
_FLIP = Option(
    "choice",
    "Flip edge",
    "The edge that a sheet is turned over on.",
    {"long": "Long edge", "short": "Short edge"},
    is_printer_setting=True,
)
_TRAY = Option(
    "choice",
    "Two-sided printing",
    "If your printer prints only one side, say how its sheets come out. Fronts and backs become two files.",
    {
        "automatic": "Automatic",
        "face-up": "By hand: comes out face up",
        "face-down": "By hand: comes out face down",
    },
    is_printer_setting=True,
)
_FEED = Option(
    "choice",
    "Side that gets printed",
    "The side of the loaded paper that is printed: usually the underside in a drawer, the top in a tray.",
    {"underside": "Underside", "top": "Top"},
    is_printer_setting=True,
)
_BLEED = Option(
    "number",
    "Bleed (mm)",
    "Colour past the cut line on home sheets. At 0, cards have a white border.",
    limits=(0, MAX_BLEED_MM),
    is_printer_setting=True,
)
_OFFSET = Option(
    "offset",
    "Offset of the backs (mm)",
    "Where your printer puts a back. Leave it out to use the calibration.",
    limits=(-MAX_OFFSET_MM, MAX_OFFSET_MM),
    is_printer_setting=True,
)
_ONLY = Option(
    "cards",
    "Only these cards",
    "Cards such as QS,7H, a commander, or cards, rules, boneyard, reserves, commanders.",
    {card.code: card.label for card in DECK}
    | _CARD_GROUP_LABELS
    | {key: commander.name for key, commander in COMMANDERS.items()},
)
_EDITION = Option(
    "choice",
    "Edition",
    "In reading order, arranged to fold and staple, or in large print.",
    {"screen": "Reading order", "fold": "Fold and staple", "large": "Large print"},
)
_COMPANION_LINK = Option(
    "link",
    "Link to the companion",
    "If you have published the phone app, the booklet shows its address and a QR code.",
)
_CHAPTER = Option(
    "choices",
    "Chapters",
    "One sheet for each chapter that you choose. With no chapter and no modifier, you get all four.",
    {str(chapter.number): f"{chapter.numeral}: {chapter.title}" for chapter in CHAPTERS},
)
_MODIFIERS = Option(
    "choices",
    "Modifiers",
    "A sheet for any mix of reserves, fog and total; or classic.",
    {"classic": "Classic"} | {key: MODIFIERS[name] for key, name in _FIELDS_BY_MODIFIER.items()},
)
_RED = Option("text", "Red player", "Who plays Red.")
_BLACK = Option("text", "Black player", "Who plays Black.")
_STACK = Option("number", "Stack (mm)", "The height of your cut cards in a pile.", limits=STACK_RANGE_MM)


@dataclass(frozen=True)
class PrintJob:
    """A document and its options. A document ignores the options that `DOCUMENTS` does not list for it."""

    __pydantic_config__: ClassVar = {"extra": "forbid", "val_json_bytes": "base64"}

    document: DocumentName = "deck"
    paper: Annotated[Paper, _PAPER] = "a4"
    style: Annotated[Style, _STYLE] = "colour"
    size: Annotated[Size, _SIZE] = "poker"
    layout: Annotated[Layout, _LAYOUT] = "duplex"
    back: Annotated[str, _BACK] = DEFAULT_BACK
    back_picture: Annotated[bytes | None, _BACK_PICTURE] = None
    focus_x: Annotated[float, _FOCUS_X] = 50
    focus_y: Annotated[float, _FOCUS_Y] = 50
    zoom: Annotated[float, _ZOOM] = 1
    flip: Annotated[Flip, _FLIP] = "long"
    tray: Annotated[Literal["automatic", "face-up", "face-down"], _TRAY] = "automatic"
    feed: Annotated[Literal["underside", "top"], _FEED] = "underside"
    bleed: Annotated[float, _BLEED] = 0
    offset: Annotated[tuple[float, float] | None, _OFFSET] = None
    only: Annotated[str | None, _ONLY] = None
    edition: Annotated[Edition, _EDITION] = "screen"
    companion_link: Annotated[str, _COMPANION_LINK] = ""
    chapter: Annotated[tuple[int, ...], _CHAPTER] = ()
    modifiers: Annotated[tuple[Literal["classic", "reserves", "fog", "total"], ...], _MODIFIERS] = ()
    red: Annotated[str, _RED] = ""
    black: Annotated[str, _BLACK] = ""
    stack: Annotated[float, _STACK] = DEFAULT_STACK_MM

    def __post_init__(self) -> None:
        if self.only and len(self.only) > MAX_SELECTION_LENGTH:
            raise InputError(f"the list of cards is longer than {MAX_SELECTION_LENGTH:,} characters")
        if len(self.chapter) > MAX_ORDER_SHEET_COUNT:
            raise InputError(f"more than {MAX_ORDER_SHEET_COUNT} order sheets: print fewer at a time")
        if self.layout in DOCUMENTS[self.document].excluded_layouts:
            raise InputError(
                f"a {self.document} has only PDFs: the layout {self.layout} is for the deck alone"
            )
        if "classic" in self.modifiers and set(self.modifiers) != {"classic"}:
            raise InputError("classic cannot be combined with a modifier")

    def uses_option(self, name: str) -> bool:
        """Whether the option affects the output, given the document and the other options."""
        document = DOCUMENTS[self.document]
        if name not in document.option_names:
            return False
        if (condition := document.conditions.get(name)) is None:
            return True
        value = getattr(self, condition.option)
        is_met = value in condition.values if condition.values else bool(value)
        return is_met and self.uses_option(condition.option)

    @property
    def stem(self) -> str:
        """The document's file name, without an extension."""
        return "calibration" if self.document == "calibrate" else self.document

    @property
    def sides_by_suffix(self) -> dict[str, Sides]:
        """The sides in each file of a two-sided document, by the suffix of the file's name."""
        if not self.uses_option("feed"):
            return AUTOMATIC_DUPLEX
        # The last sheet lands on top, and is fed first unless the stack has to be turned over.
        is_blank_side_up, is_top_printed = self.tray == "face-down", self.feed == "top"
        is_reversed = is_blank_side_up == is_top_printed
        return {"-fronts": "fronts", "-backs": "reversed-backs" if is_reversed else "backs"}

    def list_order_codes(self) -> list[OrderCode]:
        names = normalize_text(self.red), normalize_text(self.black)
        default_numbers = [] if self.modifiers else [chapter.number for chapter in CHAPTERS]
        codes = [OrderCode.for_chapter(number, *names) for number in self.chapter or default_numbers]
        if self.modifiers:
            orders = Orders(**{name: key in self.modifiers for key, name in _FIELDS_BY_MODIFIER.items()})
            codes.append(OrderCode(None, orders, *names))
        return codes


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(PrintJob, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}


@dataclass(frozen=True)
class Condition:
    """Met if `option` is in use and has one of `values`. With no `values`, it only has to be set."""

    option: str
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Document:
    label: str
    help: str
    option_names: tuple[str, ...]
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    """The options that apply only in combination with another."""
    excluded_layouts: tuple[str, ...] = ()


_CROP_OPTION_NAMES = ("focus_x", "focus_y", "zoom")
_DUPLEX_OPTION_NAMES = ("tray", "feed", "flip")
_CARD_OPTION_NAMES = (
    *("layout", "paper", "style", "size", "back", "back_picture"),
    *(*_CROP_OPTION_NAMES, *_DUPLEX_OPTION_NAMES, "bleed", "offset"),
)
_IS_HOME_LAYOUT = Condition("layout", HOME_LAYOUTS)
_IS_DUPLEX_LAYOUT = Condition("layout", ("duplex",))
_IS_FOLD_EDITION = Condition("edition", ("fold",))
_HAS_BACKS = Condition("layout", tuple(layout for layout in _LAYOUT.choices if layout != "fronts"))
_FEED_CONDITIONS = {"feed": Condition("tray", ("face-up", "face-down"))}
_CARD_CONDITIONS = {
    **dict.fromkeys(("back", "back_picture"), _HAS_BACKS),
    **dict.fromkeys(_CROP_OPTION_NAMES, Condition("back_picture")),
    **_FEED_CONDITIONS,
    "bleed": _IS_HOME_LAYOUT,
    "offset": _IS_DUPLEX_LAYOUT,
}

DOCUMENTS: dict[DocumentName, Document] = {
    "kit": Document(
        "Whole kit",
        "Everything: deck, box, booklets, quick start and orders.",
        (*_CARD_OPTION_NAMES, "companion_link"),
        _CARD_CONDITIONS,
        excluded_layouts=IMAGE_LAYOUTS,
    ),
    "deck": Document(
        "Cards",
        "The 52 cards, with rules cards, tokens and commanders.",
        ("only", *_CARD_OPTION_NAMES),
        _CARD_CONDITIONS | {"paper": _IS_HOME_LAYOUT, "tray": _IS_DUPLEX_LAYOUT, "flip": _IS_DUPLEX_LAYOUT},
    ),
    "booklet": Document(
        "Booklet",
        "The rules, for a screen, to staple, or in large print.",
        ("edition", "paper", "style", "companion_link", *_DUPLEX_OPTION_NAMES),
        _FEED_CONDITIONS | {"tray": _IS_FOLD_EDITION, "flip": _IS_FOLD_EDITION},
    ),
    "quick-start": Document("Quick start", "The whole game on one page.", ("paper", "style")),
    "orders": Document(
        "Order sheets",
        "Sheets that keep a Campaign's score with a pencil.",
        ("red", "black", "chapter", "modifiers", "paper", "style"),
    ),
    "box": Document("Box", "A tuck box that fits your deck.", ("stack", "size", "paper", "style")),
    "calibrate": Document(
        "Calibration",
        "Measure and save how far your printer shifts the backs.",
        ("paper", *_DUPLEX_OPTION_NAMES, "offset"),
        _FEED_CONDITIONS,
    ),
}
