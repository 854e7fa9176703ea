"""The differences between two versions of a set. Cards are matched by id."""

from dataclasses import fields, replace
from pathlib import Path
from typing import NamedTuple

from attrition_tabletop.zones.cards.deck import Card, CardSet

_GAME_FIELDS = ("type", "cost", "attack", "health", "ability", "subtype", "copies", "deck")
_DEFINITION = "definition"  # not a field: the same text uses a keyword or a token that has changed


class CardChange(NamedTuple):
    """`old` is None for an added card, and `new` for a removed one."""

    old: Card | None
    new: Card | None
    field_names: tuple[str, ...] = ()

    @property
    def card(self) -> Card:
        card = self.new or self.old
        assert card
        return card

    @property
    def affects_play(self) -> bool:
        return not self.field_names or not set(self.field_names).isdisjoint((*_GAME_FIELDS, _DEFINITION))

    def __str__(self) -> str:
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        descriptions = [
            f"{name} {_get_value(self.old, name)!r} → {_get_value(self.new, name)!r}"
            for name in self.field_names
            if name in _GAME_FIELDS
        ]
        if _DEFINITION in self.field_names:
            descriptions.append("a keyword or token that it uses has changed")
        return "; ".join(descriptions)


def _get_value(card: Card, field_name: str) -> object:
    value = getattr(card, field_name)
    if field_name == "ability":
        return value.text
    if field_name == "picture" and isinstance(value, Path):
        return value.read_bytes()
    return value.value if field_name == "type" else value


def _list_changed_fields(old: Card, new: Card) -> tuple[str, ...]:
    compared_names = (field.name for field in fields(Card) if field.compare)
    names = tuple(name for name in compared_names if _get_value(old, name) != _get_value(new, name))
    is_redefined = old.ability != new.ability and not {"ability", "type"} & set(names)
    return (*names, _DEFINITION) if is_redefined else names


def list_changes(old_set: CardSet, new_set: CardSet) -> list[CardChange]:
    old_cards, new_cards = ({card.id: card for card in card_set.cards} for card_set in (old_set, new_set))
    changes = []
    for id in sorted(old_cards | new_cards):
        old, new = old_cards.get(id), new_cards.get(id)
        if not (old and new):
            changes.append(CardChange(old, new))
        elif names := _list_changed_fields(old, new):
            changes.append(CardChange(old, new, names))
    return changes


def select_changed_cards(old_set: CardSet, new_set: CardSet) -> CardSet:
    """Return what a printed `old_set` lacks: each copy of a new or changed card, and added copies."""
    cards = []
    for old, new, field_names in list_changes(old_set, new_set):
        # A card whose keyword has a new definition looks the same.
        if old and new and set(field_names) <= {"copies", _DEFINITION}:
            cards.append(replace(new, copies=new.copies - old.copies))
        elif new:
            cards.append(new)
    return CardSet(tuple(card for card in cards if card.copies > 0))
