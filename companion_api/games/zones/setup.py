"""The setup of a game. It stores the cards, so later changes to a sheet do not affect the game."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from attrition_tabletop.errors import InputError
from attrition_tabletop.marks import MAX_ZONES_ID
from attrition_tabletop.zones.abilities import LANGUAGE_VERSION, Glossary, UnitText, parse_ability
from attrition_tabletop.zones.cards import DECK_SIZE, Card, CardType, Deck
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.pictures import list_drawings
from attrition_tabletop.zones.sheet import starter_set
from attrition_tabletop.zones.sheet.columns import MAX_LENGTHS, MAX_NUMBER
from companion_api.common.models import Model, Name

StatValue = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
AbilityText = Annotated[str, Field(max_length=MAX_LENGTHS["ability"])]


class SavedCard(Model):
    id: int = Field(ge=1, le=MAX_ZONES_ID)
    name: str = Field(min_length=1, max_length=MAX_LENGTHS["name"])
    type: CardType
    cost: StatValue
    attack: StatValue = 0
    health: StatValue = 0
    ability: str = Field("", max_length=MAX_LENGTHS["ability"])
    copies: int = Field(1, ge=1, le=DECK_SIZE)
    picture: str = Field("", max_length=40, description="The name of a built-in drawing, never a path.")
    flavour: str = Field("", max_length=MAX_LENGTHS["flavour"])
    subtype: str = Field("", max_length=MAX_LENGTHS["subtype"])
    photo: str = Field(
        "",
        pattern=r"^([\w-]{1,64}/[\w-]{1,64})?$",
        description="The ids of a kept set and of its uploaded picture.",
    )

    @classmethod
    def from_card(cls, card: Card, photo: str = "") -> Self:
        fields = {name: getattr(card, name) for name in cls.model_fields if name != "photo"}
        fields.update(
            ability=card.ability.text, picture=card.picture.stem if isinstance(card.picture, Path) else ""
        )
        return cls(**fields, photo=photo)

    def to_card(self, deck_name: str, glossary: Glossary, language: int) -> Card:
        if self.type is CardType.UNIT and not self.health:
            raise InputError(f"{self.name} is a unit, and needs at least 1 health.")
        fields: dict[str, Any] = dict(self) | {"deck": deck_name}
        del fields["photo"]
        fields.update(
            ability=parse_ability(self.ability, self.type, self.name, glossary, language),
            picture=list_drawings().get(self.picture),
        )
        return Card(**fields)


class SavedUnitText(Model):
    name: AbilityText
    attack: StatValue
    health: int = Field(ge=1, le=MAX_NUMBER)
    ability: AbilityText = ""


class SavedGlossary(Model):
    """What the abilities of a deck need from the rest of their sheet."""

    keywords: dict[AbilityText, AbilityText] = Field(default_factory=dict)
    subtypes: list[AbilityText] = Field(default_factory=list)
    units: list[SavedUnitText] = Field(default_factory=list)

    @classmethod
    def from_glossary(cls, glossary: Glossary) -> Self:
        units = [SavedUnitText(**unit._asdict()) for unit in glossary.units.values()]
        return cls(keywords=dict(glossary.keywords), subtypes=sorted(glossary.subtypes), units=units)

    def to_glossary(self) -> Glossary:
        units = {unit.name.casefold(): UnitText(**dict(unit)) for unit in self.units}
        return Glossary(self.keywords, frozenset(self.subtypes), units)


class SavedDeck(Model):
    name: str = Field(min_length=1, max_length=MAX_LENGTHS["deck"])
    cards: list[SavedCard] = Field(min_length=1, max_length=DECK_SIZE)
    glossary: SavedGlossary = SavedGlossary()

    @classmethod
    def from_deck(
        cls, deck: Deck, glossary: SavedGlossary | None = None, photos: Mapping[int, str] | None = None
    ) -> Self:
        return cls(
            name=deck.name,
            cards=[
                SavedCard.from_card(card, (photos or {}).get(card.id, ""))
                for card in deck.cards.values()
                if card.copies
            ],
            glossary=glossary or SavedGlossary(),
        )

    def to_deck(self, language: int = LANGUAGE_VERSION) -> Deck:
        glossary = self.glossary.to_glossary()
        cards = {card.id: card.to_card(self.name, glossary, language) for card in self.cards}
        if len(cards) < len(self.cards):
            raise InputError(f"Two cards of deck {self.name} have the same id.")
        return Deck(self.name, cards)


class Seat(Model):
    name: Name
    deck: SavedDeck | Annotated[str, Field(max_length=MAX_LENGTHS["deck"])] = Field(
        description="A starter deck's name, or a deck from /zones-cards.", examples=["Affineurs"]
    )

    def load_deck(self, language: int) -> Deck:
        return (
            starter_set().get_deck(self.deck) if isinstance(self.deck, str) else self.deck.to_deck(language)
        )

    def embed_deck(self) -> Seat:
        """Return the seat with the cards themselves in place of a starter deck's name."""
        return (
            Seat(name=self.name, deck=SavedDeck.from_deck(starter_set().get_deck(self.deck)))
            if isinstance(self.deck, str)
            else self
        )


class Setup(Model):
    players: tuple[Seat, Seat]
    rules: HouseRules = HouseRules()
    language: Literal[1, 2] = Field(
        1, description="The version of the ability language. A new game gets the latest, and keeps it."
    )
