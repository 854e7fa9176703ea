"""The Attrition deck: 52 playing cards and 20 auxiliary cards."""

import re
from collections.abc import Iterable

from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.core.cards import DECK, Card
from attrition_tabletop.errors import InputError
from print.backs import back_face
from print.cards import render_cards_pdf
from print.components.auxiliary_cards import (
    create_boneyard_marker,
    create_reference_cards,
    create_reserve_tokens,
)
from print.components.commander_cards import create_commander_card
from print.components.faces import create_card_face
from print.options import CardOptions
from print.piece import Piece

DECK_TITLE = "Attrition deck"
MAX_CARD_COUNT = 1000
_DEFAULT_GROUPS = ("cards", "rules", "boneyard", "reserves", "commanders")


def deck_pdf(options: CardOptions | None = None, only: Iterable[str | Card] | None = None) -> bytes:
    options = options or CardOptions()
    return render_cards_pdf(create_deck_pieces(options, only), options, DECK_TITLE)


def create_deck_pieces(options: CardOptions, only: Iterable[str | Card] | None = None) -> list[Piece]:
    """Return the deck, or the cards (`"QS,7H"`), commanders and groups (`reserves`) named in `only`."""
    back = back_face(options)
    cards = {
        card: Piece(create_card_face(card, options.style, width_ratio=options.width_ratio), back)
        for card in DECK
    }
    commanders = {
        key: _expand_two_sided([create_commander_card(commander, options)], options)
        for key, commander in COMMANDERS.items()
    }
    groups = {
        "cards": list(cards.values()),
        "rules": _expand_two_sided(create_reference_cards(options), options),
        "boneyard": [create_boneyard_marker(options)],
        "reserves": create_reserve_tokens(options),
        "commanders": [piece for pieces in commanders.values() for piece in pieces],
        **commanders,
    }
    pieces: list[Piece] = []
    for name in _DEFAULT_GROUPS if only is None else _split_names(only):
        try:
            pieces += groups.get(name.lower()) or [cards[Card(name)]]
        except InputError as error:
            raise InputError(f"{error}; or name one of {', '.join(groups)}") from None
        if len(pieces) > MAX_CARD_COUNT:
            raise InputError(f"the selection has more than {MAX_CARD_COUNT} cards: print fewer at a time")
    return pieces


def _expand_two_sided(pieces: list[Piece], options: CardOptions) -> list[Piece]:
    """In the `fronts` layout, add a separate card for the back of each of `pieces`."""
    if options.layout != "fronts":
        return pieces
    return [side for piece in pieces for side in (piece, Piece(piece.back, piece.front))]


def _split_names(only: Iterable[str | Card]) -> list[str]:
    # Phone keyboards append a variation selector (U+FE0F) to a suit symbol.
    return re.findall(r"[^\s,;\ufe0f]+", only if isinstance(only, str) else " ".join(map(str, only)))
