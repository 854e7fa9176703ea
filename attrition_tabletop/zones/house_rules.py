"""Configurable rules for scoring, winning and deck construction."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from attrition_tabletop.errors import InputError
from attrition_tabletop.messages import format_count
from attrition_tabletop.zones.cards import DECK_SIZE, Card, Deck

MAX_RULE_VALUE = 99


@dataclass(frozen=True, slots=True)
class HouseRules:
    points_for_two_zones: int = 1
    points_for_three_zones: int = 2
    points_to_win: int = 5
    max_copies: int = 4

    def __post_init__(self) -> None:
        for name, minimum in (
            ("points_for_two_zones", 0),
            ("points_for_three_zones", 0),
            ("points_to_win", 1),
            ("max_copies", 1),
        ):
            if not minimum <= getattr(self, name) <= MAX_RULE_VALUE:
                raise InputError(f"{name.replace('_', ' ')} must be from {minimum} to {MAX_RULE_VALUE}")

    def get_points(self, zone_count: int) -> int:
        return (0, 0, self.points_for_two_zones, self.points_for_three_zones)[zone_count]


def find_deck_faults(
    deck: Deck, rules: HouseRules, should_check_size: bool = True
) -> Iterator[tuple[Card, str]]:
    copies: Counter[str] = Counter()
    for card in deck.cards.values():
        copies[card.name.casefold()] += card.copies
        if card.copies and (copy_count := copies[card.name.casefold()]) > rules.max_copies:
            yield (
                card,
                f"deck {deck.name} has {copy_count} copies of {card.name}, and may have {rules.max_copies}",
            )
    if should_check_size and deck.size != DECK_SIZE:
        correction = (
            f"add {DECK_SIZE - deck.size}" if deck.size < DECK_SIZE else f"take out {deck.size - DECK_SIZE}"
        )
        yield (
            next(iter(deck.cards.values())),
            f"deck {deck.name} has {format_count(deck.size, 'card')}, not {DECK_SIZE}: {correction}",
        )


def validate_deck(deck: Deck, rules: HouseRules) -> Deck:
    """Return `deck`, or raise InputError for its first fault."""
    for _, message in find_deck_faults(deck, rules):
        raise InputError(message)
    return deck
