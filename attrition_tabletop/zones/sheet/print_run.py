"""A selection of what to print from a set."""

from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Literal

from attrition_tabletop.palette import BLUE, GREEN, NAVY, ORANGE, RED
from attrition_tabletop.zones.cards import Card, CardSet
from attrition_tabletop.zones.cards.ability import Ability, Token, generate_all_effects
from attrition_tabletop.zones.house_rules import HouseRules

Part = Literal["all", "cards", "booklet", "extras", "box"]

DEFAULT_STACK_MM = 19  # a deck of 50 cards and a few tokens
_DECK_COLOURS = (RED, BLUE, GREEN, ORANGE, "#5b3a72", "#0f7b83", NAVY, "#7a5c3e")
_TOKEN_COPIES = 4


@dataclass(frozen=True)
class PrintRun:
    """`card_set` must come from `assign_deck_colours`, so that a reprint matches the cards printed before."""

    card_set: CardSet
    part: Part = "all"
    rules: HouseRules = field(default_factory=HouseRules)
    is_reprint: bool = False
    """If true, only the cards and their tokens are printed."""
    has_plain_backs: bool = False
    stack_mm: float = DEFAULT_STACK_MM


def assign_deck_colours(card_set: CardSet) -> CardSet:
    """Give every card of a deck the first colour that one of them names, or else an unused default."""
    colours = {card.deck: card.deck_colour for card in reversed(card_set.cards) if card.deck_colour}
    defaults = cycle([colour for colour in _DECK_COLOURS if colour not in colours.values()] or _DECK_COLOURS)
    for deck in card_set.decks:
        colours[deck.name] = colours.get(deck.name) or next(defaults)
    return CardSet(
        tuple(replace(card, deck_colour=colours[card.deck] if card.deck else "") for card in card_set.cards)
    )


def list_token_cards(card_set: CardSet) -> list[Card]:
    """Return one card, with several copies, for each token that the set's abilities create."""
    tokens: dict[tuple[str, int, int, str], Token] = {}
    for card in card_set.cards:
        for token in _list_tokens(card.ability) if card.copies else ():
            tokens.setdefault((token.name, token.attack, token.health, token.ability.text), token)
    return [replace(Card.from_token(token), copies=_TOKEN_COPIES) for token in tokens.values()]


def list_keyword_definitions(card_set: CardSet) -> list[tuple[str, str]]:
    """Return the label and the text of each keyword that the set's cards use, sorted by label."""
    return sorted(dict(entry for card in card_set.cards for entry in card.ability.definitions).items())


def _list_tokens(ability: Ability) -> list[Token]:
    groups = [*ability.effects.values(), *(observer.effects for observer in ability.observers)]
    groups += [effects for aura in ability.auras for _, effects in aura.grant.abilities]
    effects = [effect for group in groups for effect in generate_all_effects(group)]
    effects += generate_all_effects(
        [inner for effect in effects for _, group in effect.grant.abilities for inner in group]
    )
    tokens = [effect.token for effect in effects if effect.token]
    return tokens + [inner for token in tokens for inner in _list_tokens(token.ability)]
