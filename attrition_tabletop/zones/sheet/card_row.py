"""Parses one row of a sheet into a card."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from attrition_tabletop.errors import InputError
from attrition_tabletop.marks import MAX_ZONES_ID
from attrition_tabletop.zones.abilities import Glossary, UnitText, parse_ability
from attrition_tabletop.zones.abilities.basic import split_clauses
from attrition_tabletop.zones.abilities.suggestions import suggest_ability
from attrition_tabletop.zones.cards import DECK_SIZE, Card, CardType
from attrition_tabletop.zones.cards.ability import Ability, EffectType, Trigger
from attrition_tabletop.zones.cards.queries import Scope
from attrition_tabletop.zones.pictures import list_drawings
from attrition_tabletop.zones.sheet import columns
from attrition_tabletop.zones.sheet.columns import EMPTY_VALUES, parse_number
from attrition_tabletop.zones.sheet.picture_files import resolve_picture_path
from attrition_tabletop.zones.sheet.spreadsheet_reader import format_column_letter


class Finding(NamedTuple):
    """A fault or a note, with its location in the sheet."""

    message: str
    row: int
    column: str = ""  # the column letter
    heading: str = ""
    tab: str = ""

    def __str__(self) -> str:
        tab = f"tab {self.tab!r}, " if self.tab else ""
        column = f", column {self.column} ({self.heading})" if self.column else ""
        return f"{tab}row {self.row}{column}: {self.message}"


@dataclass
class CardRow:
    """An invalid cell appends to `faults`, and parsing continues with a default value."""

    tab: str
    number: int
    cells: list[str]
    errors: dict[int, str]
    column_indexes: dict[str, int]
    faults: list[Finding]
    notes: list[Finding]

    def __getitem__(self, column: str) -> str:
        index = self.column_indexes.get(column, len(self.cells))
        text = self.cells[index] if index < len(self.cells) else ""
        return "" if column != "name" and text.casefold() in EMPTY_VALUES else text

    def create_finding(self, column: str, message: str) -> Finding:
        if column not in self.column_indexes:
            return Finding(f"{column}: {message}", self.number, tab=self.tab)
        return Finding(
            message, self.number, format_column_letter(self.column_indexes[column]), column, self.tab
        )

    def add_fault(self, column: str, message: str) -> None:
        if self.column_indexes.get(column) not in self.errors:  # `parse_card` reports an invalid cell
            self.faults.append(self.create_finding(column, message))

    def _parse_cell[T](self, column: str, parse: Callable[[str], T], default: T) -> T:
        try:
            return parse(self[column])
        except (InputError, OSError) as error:
            self.add_fault(column, getattr(error, "strerror", None) or str(error))
            return default

    def _parse_extra_cell[T](self, column: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(self[column]) if self[column] else None
        except InputError as error:
            self.notes.append(self.create_finding(column, f"{error}, and is ignored"))
            return None

    def _parse_text(self, column: str) -> str:
        return self._parse_cell(column, lambda text: columns.parse_text(text, column), "")

    def read_valid_text(self, column: str) -> str:
        """Return the text of a cell, or nothing if it is invalid. It adds no fault."""
        try:
            return columns.parse_text(self[column], column)
        except InputError:
            return ""

    @property
    def is_keyword(self) -> bool:
        """Whether the row defines a keyword instead of a card."""
        return self["type"].casefold() == columns.KEYWORD_TYPE

    @property
    def subtype(self) -> str:
        subtypes = columns.split_type(self["type"])[1], self.read_valid_text("subtype")
        return " ".join(filter(None, subtypes))[: columns.MAX_LENGTHS["subtype"]]

    def read_unit_text(self) -> UnitText | None:
        """Return None unless the row has the values of a unit."""
        try:
            attack, health = parse_number(self["attack"]), parse_number(self["health"], minimum=1)
        except InputError:
            return None
        return UnitText(self.read_valid_text("name"), attack, health, self.read_valid_text("ability"))

    def claim_id(self, rows_by_id: dict[int, CardRow], free_ids: Iterator[int]) -> int:
        """Register the row in `rows_by_id`. For an invalid or repeated id, add a fault and return 0."""
        try:
            id = parse_number(self["id"], 1, MAX_ZONES_ID)
        except InputError as error:
            problem = str(error) if self["id"] else "the id is missing"
        else:
            first_row = rows_by_id.setdefault(id, self)
            if first_row is self:
                return id
            tab = f" of tab {first_row.tab!r}" if first_row.tab != self.tab else ""
            problem = f"id {id} is repeated from row {first_row.number}{tab}"
        self.add_fault("id", f"{problem}; id {next(free_ids)} is free")
        return 0

    def parse_card(
        self, id: int, deck_names: dict[str, str], picture_directory: Path | None, glossary: Glossary
    ) -> Card:
        for column, index in self.column_indexes.items():
            if index in self.errors and column in columns.COLUMNS:
                self.faults.append(self.create_finding(column, self.errors[index]))
        if not (name := self._parse_text("name")) and len(self["name"]) <= columns.MAX_LENGTHS["name"]:
            self.add_fault("name", "a card needs a name")
        type = self._parse_cell("type", lambda text: columns.parse_type(columns.split_type(text)[0]), None)
        deck = self._parse_text("deck")
        return Card(
            id=id,
            name=name,
            type=type or CardType.UNIT,
            cost=self._parse_cell("cost", parse_number, 0),
            attack=self._parse_stat("attack", type, minimum=0),
            health=self._parse_stat("health", type, minimum=1),
            ability=self._parse_ability(type, name, glossary) if type else Ability(),
            copies=self._parse_cell("copies", lambda text: parse_number(text or "1", 0, DECK_SIZE), 0),
            deck=deck_names.setdefault(deck.casefold(), deck),
            picture=self._parse_picture(picture_directory),
            flavour=self._parse_text("flavour"),
            subtype=self.subtype,
            picture_focus=self._parse_extra_cell("picture focus", columns.parse_focus),
            frame_colour=self._parse_extra_cell("frame colour", columns.parse_colour) or "",
            deck_colour=self._parse_extra_cell("deck colour", columns.parse_colour) or "",
        )

    def _parse_stat(self, column: str, type: CardType | None, minimum: int) -> int:
        if type is CardType.UNIT:
            return self._parse_cell(column, lambda text: parse_number(text, minimum), 0)
        if type and self[column].strip("0.,"):
            self.add_fault(column, f"only a unit has {column}; write a bonus in the ability")
        return 0

    def _parse_ability(self, type: CardType, name: str, glossary: Glossary) -> Ability:
        if self.column_indexes.get("ability") in self.errors:
            return Ability()
        ability = parse_ability(self._parse_text("ability"), type, name, glossary)
        for clause in ability.unparsed_clauses:
            is_single_line = clause.text in split_clauses(ability.text)
            if is_single_line and (suggestion := suggest_ability(clause.text)):
                self.add_fault(
                    "ability",
                    f"{clause.text!r} is nearly an ability: did you mean {suggestion!r}? "
                    "(If not, put it in [square brackets].)",
                )
            else:
                message = f"{clause.text!r} is resolved by the players, not the referee: {clause.reason}"
                self.notes.append(self.create_finding("ability", message))
        if type is CardType.ITEM and _resembles_standing_bonus(ability):
            message = "this bonus is used by exhausting the item; for a standing one, begin with 'Passive:'"
            self.notes.append(self.create_finding("ability", message))
        return ability

    def _parse_picture(self, directory: Path | None) -> Path | None:
        text = self._parse_text("picture")
        if not text or text.casefold() in list_drawings():
            return list_drawings().get(text.casefold())
        return directory and self._parse_cell(
            "picture", lambda text: resolve_picture_path(text, directory), None
        )


def _resembles_standing_bonus(ability: Ability) -> bool:
    """Whether an item says only "Your units get +1 attack", which is read as an Exhaust ability."""
    effects = ability.effects.get(Trigger.EXHAUST, ())
    is_group_bonus = any(
        effect.type is EffectType.MODIFY and effect.target and effect.target.scope is Scope.EACH
        for effect in effects
    )
    return is_group_bonus and ":" not in ability.text and "turn" not in ability.text
